#pragma once

#include "shell/actions.h"

#include <QWidget>

class QLineEdit;
class QTreeWidget;

namespace waywright::editor {

/// A searchable list of commands and their shortcuts. The arrow keys move through it from the search field.
class CommandList : public QWidget {
public:
    /// With `enabledOnly`, it leaves out those that cannot run now.
    CommandList(const ActionRegistry& actions, bool enabledOnly);

    const ActionRegistry::Entry* current() const;
    /// Rebuilds the list from the registry.
    void refresh();

    QLineEdit* search;
    QTreeWidget* table;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    const ActionRegistry& actions_;
    bool enabledOnly_;
};

/// Opens a popup in which the user finds a command by typing, and runs that command.
void showCommandPalette(QWidget& window, const ActionRegistry& actions);
void editShortcuts(QWidget& window, ActionRegistry& actions);

} // namespace waywright::editor
