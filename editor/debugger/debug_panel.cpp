#include "debugger/debug_panel.h"

#include "panels/icons.h"

#include <QHeaderView>

#include <cmath>

namespace waywright::editor {

DebugPanel::DebugPanel(OpenMap& openMap, std::vector<Change> observed)
    : Panel(openMap), observed_(std::move(observed)), page_(column), columns_(new QHBoxLayout) {
    column->setContentsMargins(8, 6, 8, 4);

    columns_->setSpacing(10);
}

void DebugPanel::refresh(Change change) {
    if (isVisible() && std::ranges::find(observed_, change) != observed_.end())
        showState();
}

void DebugPanel::showEvent(QShowEvent* /*event*/) {
    showState();
}

void DebugPanel::beginColumn(int stretch, int width) {
    if (columns_->count() == 0)
        page_->addLayout(columns_, 1);
    auto* holder = new QWidget;
    if (stretch == 0)
        holder->setFixedWidth(width);
    else
        holder->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    column = marginlessLayout<QVBoxLayout>(holder, 4);
    columns_->addWidget(holder, stretch);
}

QHBoxLayout* DebugPanel::addRow(std::initializer_list<QWidget*> widgets) {
    auto* row = new QHBoxLayout;
    row->setSpacing(6);
    addWidgets(*row, widgets);
    column->addLayout(row);
    return row;
}

QTreeWidget* DebugPanel::addList(const char* name, const QStringList& headings, int wide) {
    QTreeWidget* table = addTable(name, headings);
    table->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    table->setSelectionMode(QAbstractItemView::SingleSelection);
    table->setVerticalScrollBarPolicy(Qt::ScrollBarAsNeeded);
    for (int index = 0; index < headings.size(); ++index) {
        table->header()->setSectionResizeMode(index,
                                              index == wide ? QHeaderView::Stretch : QHeaderView::ResizeToContents);
        table->headerItem()->setTextAlignment(index, Qt::AlignVCenter | Qt::AlignLeft);
    }
    column->setStretchFactor(table, 1);
    return table;
}

void DebugPanel::setRows(QTreeWidget* table, const QList<QStringList>& rows) {
    const QSignalBlocker blocker(table);
    while (table->topLevelItemCount() > rows.size())
        delete table->topLevelItem(table->topLevelItemCount() - 1);
    for (int row = 0; row < rows.size(); ++row) {
        QTreeWidgetItem* item =
            row < table->topLevelItemCount() ? table->topLevelItem(row) : new QTreeWidgetItem(table);
        for (int index = 0; index < rows[row].size(); ++index) {
            const QString& text = rows[row][index];
            bool isNumber = false;
            text.toDouble(&isNumber);
            item->setText(index, text);
            item->setToolTip(index, text.size() > 20 ? literalTip(text) : QString());
            const Qt::Alignment side = Qt::AlignVCenter | (isNumber || text == "–" ? Qt::AlignRight : Qt::AlignLeft);
            item->setTextAlignment(index, side);
            if (row == 0)
                table->headerItem()->setTextAlignment(index, side);
        }
    }
}

void DebugPanel::showPortals(QComboBox* box, const QStringList& first) const {
    if (const QString chosen = box->currentText(); setItems(*box, first + idsIn(open.map().portals)))
        box->setCurrentText(chosen);
}

QString DebugPanel::formatCell(double value) {
    return std::isfinite(value) ? QString::number(value, 'f', 2) : "–";
}

QToolButton* makeIconButton(const char* name, const char* icon, const QString& tip,
                            const std::function<void()>& onClick) {
    auto* button = new QToolButton;
    button->setObjectName(name);
    button->setIcon(themedIcon(icon));
    button->setToolTip(tip);
    button->setAccessibleName(tip);
    button->setAutoRaise(true);
    button->setFocusPolicy(Qt::NoFocus);
    QObject::connect(button, &QToolButton::clicked, button, onClick);
    return button;
}

} // namespace waywright::editor
