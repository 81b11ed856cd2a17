#include "panels/panel.h"
#include "shell/actions.h"
#include "shell/commands.h"

#include <QtWidgets>

namespace waywright::editor {
namespace {

/// Ranks a match: 0 for a prefix of the name, 1 for words in the name, and 2 for words in the menu or tip too.
std::optional<int> rankOf(const ActionRegistry::Entry& entry, const QString& query) {
    const auto holdsAll = [&](const QString& text) {
        return std::ranges::all_of(query.split(' ', Qt::SkipEmptyParts),
                                   [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
    };
    const QString name = plainName(entry.command);
    if (holdsAll(name))
        return name.startsWith(query.trimmed(), Qt::CaseInsensitive) ? 0 : 1;
    return holdsAll(name + " " + entry.menu + " " + entry.command.tip) ? std::optional(2) : std::nullopt;
}

/// A searchable list of commands and their shortcuts. The arrow keys move through it from the search field.
class CommandList final : public QWidget {
public:
    /// With `enabledOnly`, it leaves out those that cannot run now.
    CommandList(const ActionRegistry& actions, bool enabledOnly)
        : search(new QLineEdit), table(new QTreeWidget), actions_(actions), enabledOnly_(enabledOnly) {
        search->setObjectName("commandSearch");
        search->setPlaceholderText("Type to find a command");
        search->installEventFilter(this);
        table->setObjectName("commands");
        table->setColumnCount(3);
        table->setHeaderHidden(true);
        table->setRootIsDecorated(false);
        table->setFocusPolicy(Qt::NoFocus);
        table->header()->setStretchLastSection(false);
        table->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
        table->header()->setSectionResizeMode(0, QHeaderView::Stretch);
        auto* column = marginlessLayout<QVBoxLayout>(this);
        addWidgets(*column, {search, table});
        connect(search, &QLineEdit::textChanged, this, [this] {
            table->setCurrentItem(nullptr);
            refresh();
        });
        refresh();
    }

    const ActionRegistry::Entry* current() const {
        return table->currentItem() ? &actions_.entries()[table->currentItem()->data(0, Qt::UserRole).toInt()]
                                    : nullptr;
    }

    /// Rebuilds the list from the registry.
    void refresh() {
        std::multimap<int, int> found;
        for (int index = 0; std::cmp_less(index, actions_.entries().size()); ++index)
            if (const auto& entry = actions_.entries()[index]; entry.action->isEnabled() || !enabledOnly_)
                if (const auto rank = rankOf(entry, search->text()))
                    found.emplace(*rank, index);
        const int row = std::max(table->currentIndex().row(), 0);
        QPixmap blank(16, 16);
        blank.fill(Qt::transparent);
        table->clear();
        for (const auto& [rank, index] : found) {
            const ActionRegistry::Entry& entry = actions_.entries()[index];
            auto* item = new QTreeWidgetItem(
                table, {plainName(entry.command), entry.menu.section('/', 0, 0),
                        QKeySequence::listToString(entry.action->shortcuts(), QKeySequence::NativeText)});
            item->setIcon(0, entry.action->icon().isNull() ? blank : entry.action->icon());
            item->setForeground(1, palette().placeholderText());
            item->setToolTip(0, entry.action->toolTip());
            item->setData(0, Qt::UserRole, index);
        }
        table->setCurrentItem(table->topLevelItem(row));
    }

    QLineEdit* search;
    QTreeWidget* table;

protected:
    bool eventFilter(QObject*, QEvent* event) override {
        constexpr std::array moves{Qt::Key_Up, Qt::Key_Down, Qt::Key_PageUp, Qt::Key_PageDown};
        return event->type() == QEvent::KeyPress &&
               std::ranges::count(moves, static_cast<QKeyEvent*>(event)->key()) > 0 &&
               QCoreApplication::sendEvent(table, event);
    }

private:
    const ActionRegistry& actions_;
    bool enabledOnly_;
};

} // namespace

void showCommandPalette(QWidget& window, const ActionRegistry& actions) {
    actions.refresh();
    QDialog dialog(&window, Qt::Popup);
    dialog.setObjectName("commandPalette");
    auto* list = new CommandList(actions, true);
    (new QVBoxLayout(&dialog))->addWidget(list);
    QObject::connect(list->search, &QLineEdit::returnPressed, &dialog, &QDialog::accept);
    QObject::connect(list->table, &QTreeWidget::itemClicked, &dialog, &QDialog::accept);
    dialog.resize(46 * window.fontMetrics().horizontalAdvance('m'), 24 * window.fontMetrics().height());
    dialog.move(window.mapToGlobal(QPoint((window.width() - dialog.width()) / 2, 70)));
    list->search->setFocus();
    if (dialog.exec() == QDialog::Accepted && list->current())
        list->current()->action->trigger();
}

void editShortcuts(QWidget& window, ActionRegistry& actions) {
    QDialog dialog(&window);
    dialog.setWindowTitle("Keyboard Shortcuts");
    dialog.resize(50 * window.fontMetrics().horizontalAdvance('m'), 32 * window.fontMetrics().height());
    auto* list = new CommandList(actions, false);
    auto* recorder = new QKeySequenceEdit;
    recorder->setObjectName("newKey");
    QLabel* note = plainLabel("shortcutNote");
    note->setText("Choose a command, click in the field and press its new key.");
    const auto give = [&](const QList<QKeySequence>& keys) {
        const QStringList displaced =
            list->current() ? actions.setKeys(list->current()->command.id, keys) : QStringList();
        note->setText(displaced.empty() ? "" : "That key was taken from " + displaced.join(", ") + ".");
        list->refresh();
    };
    QObject::connect(recorder, &QKeySequenceEdit::keySequenceChanged, &dialog, [&](const QKeySequence& keys) {
        if (!keys.isEmpty())
            give({keys[0]});
    });
    QObject::connect(recorder, &QKeySequenceEdit::editingFinished, recorder, &QKeySequenceEdit::clear);
    auto* row = new QHBoxLayout;
    row->addWidget(recorder, 1);
    row->addWidget(makeButton("noKey", "No Key", [&] { give({}); }));
    row->addWidget(makeButton("resetKeys", "Reset All", [&] {
        actions.resetKeys();
        list->refresh();
    }));
    row->addWidget(makeButton("close", "Close", [&] { dialog.accept(); }));
    auto* column = new QVBoxLayout(&dialog);
    addWidgets(*column, {list, note});
    column->addLayout(row);
    dialog.exec();
}

} // namespace waywright::editor
