#include "panels/game_data_editor.h"

#include "panels/icons.h"
#include "panels/panel.h"

#include <QtWidgets>

namespace waywright::editor {
namespace {

/// Limits the widgets, since thousands of selected entities may each have different properties.
constexpr std::size_t maxPropertyRows = 200;

QLineEdit* unlimitedLine(const QString& name) {
    auto* line = new QLineEdit;
    line->setObjectName(name);
    line->setMaxLength(std::numeric_limits<int>::max());
    line->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    return line;
}

void showFromStart(QLineEdit& line, const std::string& text) {
    line.setText(toQt(text));
    line.setCursorPosition(0);
    line.setToolTip(text.size() > 10 ? literalTip(line.text().left(1000)) : QString());
}

} // namespace

GameDataEditor::GameDataEditor(Apply apply)
    : apply_(std::move(apply)), heading_(wrappedLabel("gameData", "heading")), tags_(unlimitedLine("tags")),
      note_(wrappedLabel("gameDataNote", "note")), list_(new QVBoxLayout),
      errorLabel_(wrappedLabel("gameDataRefusal", "warning")) {
    heading_->setToolTip("For your game to read. It is saved and exported, and has no effect on paths.");
    onTyped(*tags_,
            [this](const QString& text) { change("Change Tags", retag(shown_.tags, readTags(text.toStdString()))); });
    auto* tagRow = new QHBoxLayout;
    tagRow->setSpacing(10);
    tagRow->addWidget(new QLabel("Tags"));
    tagRow->addWidget(tags_, 1);
    list_->setSpacing(3);
    auto* column = marginlessLayout<QVBoxLayout>(this, 6);
    column->addWidget(heading_);
    column->addLayout(tagRow);
    column->addWidget(note_);
    column->addLayout(list_);
    column->addWidget(errorLabel_);
    column->addWidget(makeButton("addProperty", "Add Property", [this] { addProperty(); }));
    column->setAlignment(Qt::AlignTop);
}

void GameDataEditor::showData(const QString& title, const std::vector<const GameData*>& all) {
    heading_->setText(title);
    shown_ = sharedData(all);
    errorLabel_->hide();
    fill();
}

void GameDataEditor::addRow() {
    const std::size_t index = rows_.size();
    const auto named = [index](const char* stem) { return QString("%1-%2").arg(stem).arg(index); };
    const Row row{.holder = new QWidget,
                  .name = unlimitedLine(named("dataName")),
                  .type = makeChoice(named("dataType")),
                  .value = unlimitedLine(named("dataValue")),
                  .flag = makeCheckBox(named("dataFlag")),
                  .remove = new QToolButton};
    const auto name = [this, index] { return shown_.properties.at(index).name; };
    onTyped(*row.name, [=, this](const QString& text) {
        change("Rename Property", renameCustomProperty(name(), text.trimmed().toStdString()));
    });
    for (const std::string_view type : propertyTypeNames)
        row.type->addItem(toQt(type));
    row.type->setPlaceholderText("mixed");
    connect(row.type, &QComboBox::activated, this, [=, this](int type) {
        change("Change Property Type", retypeCustomProperty(name(), static_cast<PropertyType>(type)));
    });
    onTyped(*row.value, [=, this](const QString& text) { setValue(index, text.toStdString()); });
    row.flag->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(row.flag, &QCheckBox::clicked, this,
            [=, this] { setValue(index, shown_.properties.at(index).text == "true" ? "false" : "true"); });
    row.remove->setObjectName(named("dataRemove"));
    row.remove->setIcon(themedIcon("close-tab"));
    row.remove->setIconSize({12, 12});
    row.remove->setAutoRaise(true);
    row.remove->setToolTip("Remove this property");
    row.remove->setFocusPolicy(Qt::TabFocus);
    connect(row.remove, &QToolButton::clicked, this,
            [=, this] { change("Remove Property", removeCustomProperty(name())); });

    auto* line = marginlessLayout<QHBoxLayout>(row.holder, 3);
    line->addWidget(row.name, 1);
    line->addWidget(row.type);
    line->addWidget(row.value, 1);
    line->addWidget(row.flag, 1);
    line->addWidget(row.remove);
    list_->addWidget(row.holder);
    QWidget* previous = rows_.empty() ? static_cast<QWidget*>(tags_) : rows_.back().remove;
    for (QWidget* next : std::initializer_list<QWidget*>{row.name, row.type, row.value, row.flag, row.remove})
        setTabOrder(std::exchange(previous, next), next);
    rows_.push_back(row);
}

void GameDataEditor::addProperty() {
    std::string name = "property";
    for (int number = 2; std::ranges::count(shown_.properties, name, &SharedProperty::name) > 0; ++number)
        name = "property-" + std::to_string(number);
    change("Add Property", setCustomProperty(name, PropertyType::String, {}));
    const std::size_t row =
        std::ranges::find(shown_.properties, name, &SharedProperty::name) - shown_.properties.begin();
    if (row < std::min(rows_.size(), shown_.properties.size())) {
        rows_[row].name->setFocus();
        rows_[row].name->selectAll();
    }
}

void GameDataEditor::setValue(std::size_t row, const std::string& text) {
    const SharedProperty& property = shown_.properties.at(row);
    change("Change Property", setCustomProperty(property.name, property.type.value_or(PropertyType::String), text));
}

void GameDataEditor::change(const std::string& step, const DataChange& how) {
    const Result<> outcome = apply_(step, how);
    fill();
    errorLabel_->setText(outcome ? QString() : toQt(outcome.error().message()));
    errorLabel_->setVisible(!outcome);
}

void GameDataEditor::fill() {
    showFromStart(*tags_, tagsText(shown_.tags));
    tags_->setPlaceholderText("with commas between");
    const std::size_t count = std::min(shown_.properties.size(), maxPropertyRows);
    QStringList notes;
    if (!shown_.tagsOfSome.empty())
        notes << "Only some have: " + fontMetrics().elidedText(toQt(tagsText(shown_.tagsOfSome)), Qt::ElideRight, 400);
    if (count < shown_.properties.size())
        notes << QString("The first %1 of %2 properties:").arg(count).arg(shown_.properties.size());
    note_->setText(notes.join('\n'));
    note_->setHidden(notes.isEmpty());
    while (rows_.size() < count)
        addRow();
    for (std::size_t index = 0; index < rows_.size(); ++index) {
        const Row& row = rows_[index];
        if (index >= count) {
            // Hiding a field would commit its text, although its property no longer exists.
            row.name->setModified(false);
            row.value->setModified(false);
            row.holder->hide();
            continue;
        }
        const SharedProperty& property = shown_.properties[index];
        const bool isFlag = property.type == PropertyType::Bool;
        showFromStart(*row.name, property.name);
        row.type->setCurrentIndex(property.type ? static_cast<int>(*property.type) : -1);
        showFromStart(*row.value, property.text.value_or(""));
        row.value->setPlaceholderText(property.text ? "" : "mixed");
        row.value->setHidden(isFlag);
        row.flag->setCheckState(!property.text            ? Qt::PartiallyChecked
                                : property.text == "true" ? Qt::Checked
                                                          : Qt::Unchecked);
        row.flag->setTristate(false);
        row.flag->setText(toQt(isFlag ? property.text.value_or("mixed") : ""));
        row.flag->setVisible(isFlag);
        row.holder->show();
    }
}

} // namespace waywright::editor
