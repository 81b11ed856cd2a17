#include "shell/actions.h"

#include "shell/theme.h"

#include <QtWidgets>

#include <stdexcept>

namespace waywright::editor {

void ActionRegistry::add(Command command) {
    auto* action = new QAction(themedIcon(command.id), command.text, &window_);
    action->setObjectName(command.id);
    action->setCheckable(command.isChecked != nullptr);
    action->setIconVisibleInMenu(!action->isCheckable());
    action->setShortcuts(QList<QKeySequence>(command.keys.begin(), command.keys.end()));
    QString tip = "<b>" + action->iconText().toHtmlEscaped() + "</b>&nbsp; " +
                  action->shortcut().toString(QKeySequence::NativeText).toHtmlEscaped();
    if (!command.tip.isEmpty())
        tip += "<br>" + command.tip.toHtmlEscaped();
    action->setToolTip(tip);
    QObject::connect(action, &QAction::triggered, &window_, [this, run = command.run] {
        run();
        refresh();
    });
    window_.addAction(action);
    commands_.emplace_back(std::move(command), action);
}

QAction* ActionRegistry::action(const QString& id) const {
    for (const auto& [command, action] : commands_)
        if (command.id == id)
            return action;
    throw std::logic_error("no such command: " + id.toStdString());
}

void ActionRegistry::fill(QWidget& holder, const QStringList& ids) const {
    for (const QString& id : ids) {
        QAction* next = id == "-" ? new QAction(&holder) : action(id);
        next->setSeparator(id == "-");
        holder.addAction(next);
    }
}

void ActionRegistry::refresh() const {
    for (const auto& [command, action] : commands_) {
        if (command.isChecked)
            action->setChecked(command.isChecked());
        if (command.isEnabled)
            action->setEnabled(command.isEnabled());
    }
}

} // namespace waywright::editor
