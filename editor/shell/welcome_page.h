#pragma once

#include <QWidget>

class QListWidget;

namespace waywright::editor {

class MainWindow;

/// What the window shows while no map is open: ways to start, recent files and the examples.
class WelcomePage : public QWidget {
public:
    explicit WelcomePage(MainWindow& window);

protected:
    void showEvent(QShowEvent* event) override;

private:
    MainWindow& window_;
    QListWidget* recent_;
    QListWidget* examples_;
};

} // namespace waywright::editor
