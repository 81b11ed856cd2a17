#pragma once

#include "shell/actions.h"

#include <QWidget>

class QLineEdit;
class QTreeWidget;

namespace waywright::editor {

/// Every command with its keys, under a search field. The arrow keys move through it from the field.
class CommandList : public QWidget {
public:
    /// With `enabledOnly`, it leaves out those that cannot run now.
    CommandList(const ActionRegistry& actions, bool enabledOnly);

    const ActionRegistry::Entry* current() const;
    /// Reads the keys again.
    void refresh();

    QLineEdit* search;
    QTreeWidget* table;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    const ActionRegistry& actions_;
    bool enabledOnly_;
};

/// Runs the command that the user finds by typing.
void showCommandPalette(QWidget& window, const ActionRegistry& actions);
void editShortcuts(QWidget& window, ActionRegistry& actions);

} // namespace waywright::editor
