#pragma once

#include <QKeySequence>
#include <QList>
#include <QString>

#include <functional>
#include <vector>

class QAction;
class QMenu;
class QSettings;
class QWidget;

namespace waywright::editor {

/// Describes something that the user can run from a menu, a tool bar, a shortcut or the command palette.
struct Command {
    QString id; ///< A stable key for settings. It also names the icon, if there is one.
    QString text;
    QStringList keys; ///< The default shortcuts, which the user may change.
    QString tip;
    std::function<void()> run;
    std::function<bool()> isChecked; ///< Empty unless the command is a toggle.
    std::function<bool()> isEnabled; ///< Empty if the command is always enabled.
    bool needsMap = true;            ///< If true, no callback is called while no map is open.
};

/// Owns the commands of a window, with their QActions, menu positions and shortcuts.
class ActionRegistry {
public:
    struct Entry {
        Command command;
        QString menu;
        QString section;
        QAction* action = nullptr;
    };

    ActionRegistry(QWidget& window, QSettings& settings, std::function<bool()> hasMap);

    /// Sets the menu and section of the commands added next. Sections are divided by separators, and may be reopened.
    /// "View/Panels" names a submenu, which is placed in the section of its first command.
    void beginSection(const QString& menu, const QString& section);
    void add(Command command);
    QAction* action(const QString& id) const;
    const std::vector<Entry>& entries() const { return entries_; }

    /// Appends actions to a menu or a tool bar. "-" is a separator.
    void fill(QWidget& holder, const QStringList& ids) const;
    /// Appends the sections of the menu with this name.
    void fillMenu(QMenu& menu, const QString& name) const;
    /// Asks each command whether it is checked and enabled.
    void refresh() const;

    /// Saves a command's shortcuts, and removes them from any other command. Returns the names of those commands.
    QStringList setKeys(const QString& id, const QList<QKeySequence>& keys);
    void resetKeys();
    static QList<QKeySequence> defaultKeys(const Command& command);

private:
    QWidget& window_;
    QSettings& settings_;
    std::function<bool()> hasMap_;
    QString menu_;
    QString section_;
    std::vector<Entry> entries_;
};

/// Returns the command with `needsMap` cleared.
Command worksWithoutMap(Command command);
/// Returns a command's text without its mnemonic marker and ellipsis.
QString plainName(const Command& command);

} // namespace waywright::editor
