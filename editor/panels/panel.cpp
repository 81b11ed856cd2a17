#include "panels/panel.h"

#include "panels/typing.h"

#include <QtWidgets>

namespace waywright::editor {

QLabel* plainLabel(const char* name) {
    auto* label = new QLabel;
    label->setObjectName(name);
    label->setTextFormat(Qt::PlainText);
    return label;
}

QString literalTip(const QString& text) {
    return "<qt>" + text.toHtmlEscaped().replace('\n', "<br>") + "</qt>";
}

QString literalLabel(QString text) {
    return text.replace('&', "&&").replace('\t', ' ').replace('\n', ' ');
}

QString formatDuration(double seconds) {
    const auto [value, unit] = seconds < 1e-3 ? std::pair(seconds * 1e6, " µs")
                               : seconds < 1  ? std::pair(seconds * 1e3, " ms")
                                              : std::pair(seconds, " s");
    return QString::number(value, 'f', value < 10 ? 1 : 0) + unit;
}

QPushButton* makeButton(const char* name, const QString& text, const std::function<void()>& onClick) {
    auto* button = new QPushButton(text);
    button->setObjectName(name);
    button->setFocusPolicy(Qt::TabFocus);
    button->setAutoDefault(false);
    QObject::connect(button, &QPushButton::clicked, button, [onClick] {
        finishTyping();
        onClick();
    });
    return button;
}

bool setItems(QComboBox& box, const QStringList& items) {
    if (box.property("items") == items)
        return false;
    box.setProperty("items", items);
    box.clear();
    box.addItems(items);
    return true;
}

void hideAndDeleteLater(QWidget& control) {
    control.blockSignals(true);
    control.setObjectName({});
    control.hide();
    control.deleteLater();
}

Panel::Panel(OpenMap& openMap) : open(openMap), column(new QVBoxLayout(this)) {
    column->setContentsMargins(12, 4, 12, 10);
    column->setSpacing(6);
    onChange_ = open.subscribe([this](Change change) { refresh(change); });
}

QLabel* Panel::addHeading(const QString& text) {
    auto* heading = new QLabel(text);
    heading->setProperty("role", "heading");
    column->addWidget(heading);
    return heading;
}

QFormLayout* Panel::addForm() {
    auto* form = new QFormLayout;
    form->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    form->setHorizontalSpacing(10);
    form->setVerticalSpacing(5);
    column->addLayout(form);
    return form;
}

QLabel* Panel::addNote(const char* name) {
    QLabel* note = plainLabel(name);
    note->setWordWrap(true);
    note->setProperty("role", "note");
    note->setTextInteractionFlags(Qt::TextSelectableByMouse);
    note->setMinimumWidth(1);
    column->addWidget(note);
    return note;
}

void Panel::setNote(QLabel* note, const QString& text, bool warning) {
    note->setText(text);
    note->setHidden(text.isEmpty());
    if (const QString role = warning ? "warning" : "note"; note->property("role") != role) {
        note->setProperty("role", role);
        note->setStyleSheet(" "); // Makes Qt match the theme's rules again.
    }
}

void Panel::setOutcome(QLabel* note, const Result<>& outcome) {
    setNote(note, outcome ? QString() : toQt(outcome.error().message()), true);
}

QListWidget* Panel::addMessageList(const char* name) {
    auto* list = new QListWidget;
    list->setObjectName(name);
    list->setWordWrap(true);
    list->setSpacing(2);
    list->setMinimumHeight(40);
    list->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    list->setFocusPolicy(Qt::TabFocus);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    column->addWidget(list, 1);
    return list;
}

QTreeWidget* Panel::addTable(const char* name, const QStringList& headings) {
    auto* table = new QTreeWidget;
    table->setObjectName(name);
    table->setHeaderLabels(headings);
    table->setRootIsDecorated(false);
    table->setUniformRowHeights(true);
    table->setSelectionMode(QAbstractItemView::NoSelection);
    table->setFocusPolicy(Qt::NoFocus);
    table->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    table->header()->setStretchLastSection(false);
    table->header()->setSectionsMovable(false);
    table->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    table->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    for (int index = 1; index < headings.size(); ++index)
        table->headerItem()->setTextAlignment(index, Qt::AlignRight | Qt::AlignVCenter);
    column->addWidget(table);
    return table;
}

void Panel::fitRows(QTreeWidget* table, int maxRows) {
    table->ensurePolished();
    const int heading = table->isHeaderHidden() ? 0 : table->header()->sizeHint().height();
    table->setFixedHeight(heading + std::min(table->topLevelItemCount(), maxRows) * table->sizeHintForRow(0) + 4);
}

QDoubleSpinBox* Panel::addNumber(QFormLayout* form, const NumberField& field, std::function<void(double)> onEdit) {
    auto* box = new QDoubleSpinBox;
    box->setObjectName(field.name);
    box->setDecimals(field.decimals);
    box->setRange(field.low, field.high);
    box->setSingleStep(field.step);
    box->setKeyboardTracking(false);
    box->setToolTip(field.tip);
    box->setFixedWidth(76);
    connect(box, &QDoubleSpinBox::valueChanged, this, [this, onEdit = std::move(onEdit)](double value) {
        if (!showing_)
            onEdit(value);
    });

    // Give up the focus after Enter, so that the tools' single-key shortcuts work again.
    connect(box, &QDoubleSpinBox::editingFinished, box, &QWidget::clearFocus);

    auto* row = new QHBoxLayout;
    if (field.sliderHigh) {
        auto* slider = new QSlider(Qt::Horizontal);
        slider->setObjectName(QString(field.name) + "Slider");
        slider->setRange(0, qRound(std::min(1e6, (*field.sliderHigh - field.low) / field.step)));
        slider->setFocusPolicy(Qt::NoFocus);
        slider->setToolTip(field.tip);
        connect(slider, &QSlider::valueChanged, box, [=](int steps) { box->setValue(field.low + steps * field.step); });
        connect(box, &QDoubleSpinBox::valueChanged, slider, [=](double value) {
            const QSignalBlocker blocker(slider);
            slider->setValue(qRound(std::min(1e6, (value - field.low) / field.step)));
        });
        row->addWidget(slider);
    } else {
        row->addStretch();
    }
    row->addWidget(box);
    auto* label = new QLabel(field.label);
    label->setToolTip(field.tip);
    form->addRow(label, row);
    return box;
}

void Panel::showNumber(QDoubleSpinBox* box, double value) {
    const QScopedValueRollback showing(showing_, true);
    // Setting the same value again would wipe what the user is typing.
    if (box->textFromValue(value) != box->textFromValue(box->value()))
        box->setValue(value);
}

QComboBox* Panel::addChoice(QFormLayout* form, const char* name, const QString& label,
                            std::function<void(int)> onPick) {
    auto* box = new QComboBox;
    box->setObjectName(name);
    box->setFocusPolicy(Qt::TabFocus);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    connect(box, &QComboBox::activated, this, std::move(onPick));
    form->addRow(label, box);
    return box;
}

} // namespace waywright::editor
