#pragma once

#include "shell/actions.h"

#include <QToolBar>

class QComboBox;

namespace waywright::editor {

class MainWindow;

/// Makes the tool bar that shows the tools in two columns, with a separator between groups.
QToolBar* makeToolPalette(const ActionRegistry& actions);

/// The top tool bar, with buttons for files, undo, overlays, the storey, the views and the run.
class MainBar : public QToolBar {
public:
    explicit MainBar(MainWindow& window);

    void refresh();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void showStoreys();
    void fitLabels();

    MainWindow& window_;
    QComboBox* storeys_;
    QAction* storeysInBar_ = nullptr;
};

} // namespace waywright::editor
