#include "panels/panels.h"

#include <QtWidgets>

namespace waywright::editor {
namespace {

/// Lists the undo steps. Clicking one undoes or redoes up to it.
class HistoryPanel final : public Panel {
public:
    explicit HistoryPanel(OpenMap& openMap) : Panel(openMap), list_(addListWidget("history")) {
        column->setContentsMargins(8, 6, 8, 6);
        list_->setUniformItemSizes(true);
        list_->addItem("As opened");
        connect(list_, &QListWidget::currentRowChanged, this, [this](int row) { open.document().jumpTo(row); });
        refresh(Change::History);
    }

private:
    void refresh(Change change) override {
        if (change != Change::History)
            return;
        const QSignalBlocker blocker(list_);
        const std::vector<std::string> names = open.document().stepNames();
        const int done = static_cast<int>(open.document().stepsDone());
        while (std::cmp_greater(list_->count(), names.size() + 1))
            delete list_->takeItem(list_->count() - 1);
        for (int row = 1; const std::string& name : names) {
            QListWidgetItem* item = row < list_->count() ? list_->item(row) : new QListWidgetItem(list_);
            item->setText(toQt(name));
            item->setData(Qt::ForegroundRole, row++ > done ? QVariant(QColor(Qt::gray)) : QVariant());
        }
        list_->item(0)->setText(names.size() < Document::maxUndoSteps ? "As opened" : "Earlier steps");
        list_->setCurrentRow(done);
    }

    QListWidget* list_;
};

} // namespace

QWidget* makeHistoryPanel(OpenMap& open) {
    return new HistoryPanel(open);
}

} // namespace waywright::editor
