#include "panels/panel.h"

#include <QtWidgets>

namespace waywright::editor {
namespace {

/// Returns the text field or spin box that has the focus, which may be the editor of a table cell, or null.
QWidget* fieldInFocus() {
    QWidget* focus = QApplication::focusWidget();
    return qobject_cast<QLineEdit*>(focus) || qobject_cast<QAbstractSpinBox*>(focus) ? focus : nullptr;
}

/// The application-wide event filter behind finishTypingOnClicks().
class ClickWatcher : public QObject {
public:
    explicit ClickWatcher(QWidget& window) : QObject(&window) { qApp->installEventFilter(this); }

protected:
    bool eventFilter(QObject* target, QEvent* event) override {
        if (event->type() != QEvent::MouseButtonPress || !target->isWidgetType())
            return false;
        const QWidget* field = fieldInFocus();
        const auto* pressed = static_cast<QWidget*>(target);
        const QWidget* top = pressed->window();
        const bool isOwn = top == parent() || (qobject_cast<const QDockWidget*>(top) && top->parent() == parent());
        // Test the position, not the target, because a press that the field ignores propagates to its parents.
        if (field && isOwn &&
            !field->rect().contains(field->mapFromGlobal(static_cast<QMouseEvent*>(event)->globalPosition().toPoint())))
            finishTyping();
        return false;
    }
};

} // namespace

void finishTyping() {
    if (QWidget* field = fieldInFocus())
        field->clearFocus();
}

void finishTypingOnClicks(QWidget& window) {
    new ClickWatcher(window);
}

void onTyped(QLineEdit& line, std::function<void(const QString&)> take) {
    QObject::connect(&line, &QLineEdit::editingFinished, &line, [&line, take = std::move(take)] {
        if (line.isModified()) {
            line.setModified(false);
            take(line.text());
        }
        line.clearFocus();
    });
}

QLabel* plainLabel(const char* name) {
    auto* label = new QLabel;
    label->setObjectName(name);
    label->setTextFormat(Qt::PlainText);
    return label;
}

QLabel* wrappedLabel(const char* name, const char* role) {
    QLabel* label = plainLabel(name);
    label->setProperty("role", role);
    label->setWordWrap(true);
    label->setMinimumWidth(1);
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

QComboBox* makeChoice(const QString& name, const QStringList& items, const QString& tip) {
    auto* box = new QComboBox;
    box->setObjectName(name);
    box->addItems(items);
    box->setToolTip(tip);
    box->setFocusPolicy(Qt::TabFocus);
    return box;
}

QDoubleSpinBox* makeNumber(const char* name, double low, double high, int decimals, const QString& suffix) {
    auto* box = new QDoubleSpinBox;
    box->setObjectName(name);
    box->setDecimals(decimals);
    box->setRange(low, high);
    box->setSuffix(suffix);
    box->setKeyboardTracking(false);
    box->setFixedWidth(92);
    return box;
}

QCheckBox* makeCheckBox(const QString& name, const QString& text) {
    auto* box = new QCheckBox(text);
    box->setObjectName(name);
    box->setFocusPolicy(Qt::TabFocus);
    return box;
}

QScrollArea* makeScrollArea() {
    auto* area = new QScrollArea;
    area->setWidgetResizable(true);
    area->setFrameShape(QFrame::NoFrame);
    area->setFocusPolicy(Qt::NoFocus);
    return area;
}

void addWidgets(QLayout& layout, std::initializer_list<QWidget*> widgets) {
    for (QWidget* widget : widgets)
        layout.addWidget(widget);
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
    QLabel* note = wrappedLabel(name, "note");
    note->setTextInteractionFlags(Qt::TextSelectableByMouse);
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

QListWidget* Panel::addListWidget(const char* name) {
    auto* list = new QListWidget;
    list->setObjectName(name);
    list->setMinimumHeight(40);
    list->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    list->setFocusPolicy(Qt::TabFocus);
    column->addWidget(list, 1);
    return list;
}

QListWidget* Panel::addMessageList(const char* name) {
    QListWidget* list = addListWidget(name);
    list->setWordWrap(true);
    list->setSpacing(2);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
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
    QDoubleSpinBox* box = makeNumber(field.name, field.low, field.high, field.decimals);
    box->setSingleStep(field.step);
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
    QComboBox* box = makeChoice(name);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    connect(box, &QComboBox::activated, this, std::move(onPick));
    form->addRow(label, box);
    return box;
}

} // namespace waywright::editor
