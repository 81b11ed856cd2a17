#include "panels/history_panel.h"

#include <QtWidgets>

namespace waywright::editor {

HistoryPanel::HistoryPanel(OpenMap& openMap) : Panel(openMap), list_(new QListWidget) {
    column->setContentsMargins(8, 6, 8, 6);
    list_->setObjectName("history");
    list_->setUniformItemSizes(true);
    list_->setMinimumHeight(40);
    list_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    list_->setFocusPolicy(Qt::TabFocus);
    list_->addItem("As opened");
    connect(list_, &QListWidget::currentRowChanged, this, [this](int row) { open.document().jumpTo(row); });
    column->addWidget(list_);
    refresh(Change::History);
}

void HistoryPanel::refresh(Change change) {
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

} // namespace waywright::editor
