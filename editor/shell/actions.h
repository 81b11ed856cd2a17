#pragma once

#include <QList>
#include <QString>

#include <functional>
#include <vector>

class QAction;
class QWidget;

namespace waywright::editor {

struct Command {
    QString id; ///< Never changes. Names its icon too, if there is one.
    QString text;
    QStringList keys;
    QString tip;
    std::function<void()> run;
    std::function<bool()> isChecked; ///< Empty unless it is a switch.
    std::function<bool()> isEnabled; ///< Empty if it always is.
};

/// Every command of a window, each once. Menus and tool bars are lists of ids.
class ActionRegistry {
public:
    explicit ActionRegistry(QWidget& window) : window_(window) {}

    void add(Command command);
    QAction* action(const QString& id) const;
    /// Appends actions to a menu or a tool bar. "-" is a separator.
    void fill(QWidget& holder, const QStringList& ids) const;
    /// Asks each command whether it is checked and enabled.
    void refresh() const;

private:
    QWidget& window_;
    std::vector<std::pair<Command, QAction*>> commands_;
};

} // namespace waywright::editor
