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

struct Command {
    QString id; ///< Never changes. Names its icon too, if there is one.
    QString text;
    QStringList keys; ///< The defaults, which the user may change.
    QString tip;
    std::function<void()> run;
    std::function<bool()> isChecked; ///< Empty unless it is a switch.
    std::function<bool()> isEnabled; ///< Empty if it always is.
    bool needsMap = true;            ///< If so, none of its functions is called while no map is open.
};

/// Every command of a window, each once, with its place in the menus and its keys.
class ActionRegistry {
public:
    struct Entry {
        Command command;
        QString menu;
        QString section;
        QAction* action = nullptr;
    };

    ActionRegistry(QWidget& window, QSettings& settings, std::function<bool()> hasMap);

    /// The commands added from now on are listed in this menu, between separators. Naming a section again adds to it.
    /// "View/Panels" is a submenu, which stands in the section of its first command.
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

    /// Remembers them, and takes them from any other command that has them. Returns the names of those commands.
    QStringList setKeys(const QString& id, const QList<QKeySequence>& keys);
    void resetKeys();
    static QList<QKeySequence> defaultKeys(const Command& command);

private:
    const Entry& entry(const QString& id) const;

    QWidget& window_;
    QSettings& settings_;
    std::function<bool()> hasMap_;
    QString menu_;
    QString section_;
    std::vector<Entry> entries_;
};

/// The same command, for use with no map open too.
Command always(Command command);
/// A command's text without the marks that only a menu needs.
QString plainName(const Command& command);

} // namespace waywright::editor
