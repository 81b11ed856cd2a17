#include "shell/actions.h"

#include "panels/icons.h"
#include "panels/panel.h"

#include <QtWidgets>

#include <cassert>
#include <stdexcept>

namespace waywright::editor {
namespace {

void applyKeys(const ActionRegistry::Entry& entry, const QList<QKeySequence>& keys) {
    entry.action->setShortcuts(keys);
    QString tip = "<b>" + plainName(entry.command).toHtmlEscaped() + "</b>&nbsp; " +
                  keys.value(0).toString(QKeySequence::NativeText).toHtmlEscaped();
    if (!entry.command.tip.isEmpty())
        tip += "<br>" + entry.command.tip.toHtmlEscaped();
    entry.action->setToolTip(tip);
}

QString keysSetting(const QString& id) {
    return "shortcuts/" + id;
}

} // namespace

Command worksWithoutMap(Command command) {
    command.needsMap = false;
    return command;
}

QString plainName(const Command& command) {
    return QString(command.text).remove('&').remove(u'…');
}

ActionRegistry::ActionRegistry(QWidget& window, QSettings& settings, std::function<bool()> hasMap)
    : window_(window), settings_(settings), hasMap_(std::move(hasMap)) {}

void ActionRegistry::beginSection(const QString& menu, const QString& section) {
    menu_ = menu;
    section_ = section;
}

void ActionRegistry::add(Command command) {
    assert(command.run && !window_.findChild<QAction*>(command.id, Qt::FindDirectChildrenOnly));
    auto* action = new QAction(themedIcon(command.id), command.text, &window_);
    action->setObjectName(command.id);
    action->setCheckable(command.isChecked != nullptr);
    action->setIconVisibleInMenu(!action->isCheckable());
    QObject::connect(action, &QAction::triggered, &window_, [this, action, run = command.run] {
        // Commit pending text first, because it may change what the command applies to.
        finishTyping();
        if (action->isEnabled())
            run();
        refresh();
    });
    window_.addAction(action);
    const QVariant chosen = settings_.value(keysSetting(command.id));
    QList<QKeySequence> keys =
        chosen.isValid() ? QKeySequence::listFromString(chosen.toString()) : defaultKeys(command);
    keys.removeAll(QKeySequence());
    entries_.push_back({std::move(command), menu_, section_, action});
    applyKeys(entries_.back(), keys);
}

QAction* ActionRegistry::action(const QString& id) const {
    for (const Entry& each : entries_)
        if (each.command.id == id)
            return each.action;
    throw std::logic_error("no such command: " + id.toStdString());
}

void ActionRegistry::fill(QWidget& holder, const QStringList& ids) const {
    for (const QString& id : ids) {
        QAction* next = id == "-" ? new QAction(&holder) : action(id);
        next->setSeparator(id == "-");
        holder.addAction(next);
    }
}

void ActionRegistry::fillMenu(QMenu& menu, const QString& name) const {
    const auto belongs = [&](const Entry& each) { return each.menu.section('/', 0, 0) == name; };
    QStringList sections;
    for (const Entry& each : entries_)
        if (belongs(each) && !sections.contains(each.section))
            sections << each.section;
    QHash<QString, QMenu*> holders{{name, &menu}};
    for (const QString& section : sections) {
        menu.addSeparator();
        for (const Entry& each : entries_) {
            if (!belongs(each) || each.section != section)
                continue;
            if (!holders.contains(each.menu))
                holders[each.menu] = menu.addMenu(each.menu.section('/', 1));
            holders[each.menu]->addAction(each.action);
        }
    }
}

void ActionRegistry::refresh() const {
    const bool hasMap = hasMap_();
    for (const Entry& each : entries_) {
        const Command& command = each.command;
        const bool applies = hasMap || !command.needsMap;
        if (command.isChecked)
            each.action->setChecked(applies && command.isChecked());
        each.action->setEnabled(applies && (!command.isEnabled || command.isEnabled()));
    }
}

QStringList ActionRegistry::setKeys(const QString& id, const QList<QKeySequence>& keys) {
    QStringList displaced;
    for (const Entry& each : entries_) {
        QList<QKeySequence> own = each.action->shortcuts();
        if (each.command.id == id)
            own = keys;
        else if (own.removeIf([&](const QKeySequence& key) { return keys.contains(key); }) > 0)
            displaced << plainName(each.command);
        else
            continue;
        applyKeys(each, own);
        settings_.setValue(keysSetting(each.command.id), QKeySequence::listToString(own));
    }
    return displaced;
}

void ActionRegistry::resetKeys() {
    for (const Entry& each : entries_) {
        applyKeys(each, defaultKeys(each.command));
        settings_.remove(keysSetting(each.command.id));
    }
}

QList<QKeySequence> ActionRegistry::defaultKeys(const Command& command) {
    QList<QKeySequence> keys(command.keys.begin(), command.keys.end());
    keys.removeAll(QKeySequence());
    return keys;
}

} // namespace waywright::editor
