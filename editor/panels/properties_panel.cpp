#include "edits/properties.h"
#include "edits/typed_text.h"
#include "panels/game_data_editor.h"
#include "panels/panels.h"
#include "tools/selection_commands.h"

#include <waywright/formats/map_file.h>

#include <QtWidgets>

namespace waywright::editor {
namespace {

QString titleOf(const Map& map, const EntityRefs& things) {
    const EntityKind kind = things.begin()->kind;
    QString name = kind == things.rbegin()->kind ? toQt(nounOf(kind)) : "thing";
    if (things.size() > 1)
        return QString("%1 %2s").arg(things.size()).arg(name);
    if (kind == EntityKind::Surface)
        name = toQt(nameOf(map.surfaces[indexOf(map, *things.begin()).value_or(0)].kind));
    return name.replace(0, 1, name.front().toUpper());
}

QStringList toQtList(const std::vector<std::string>& texts) {
    QStringList list;
    for (const std::string& text : texts)
        list << toQt(text);
    return list;
}

void showValue(QWidget* editor, const Property& property) {
    const QSignalBlocker blocker(editor);
    const QString value = toQt(property.value.value_or(""));
    if (auto* line = qobject_cast<QLineEdit*>(editor)) {
        line->setText(value);
        line->setPlaceholderText(property.value ? toQt(property.whenEmpty) : "mixed");
    } else if (auto* flag = qobject_cast<QCheckBox*>(editor)) {
        flag->setCheckState(!property.value ? Qt::PartiallyChecked : value.isEmpty() ? Qt::Unchecked : Qt::Checked);
        flag->setTristate(false);
    } else if (auto* choice = qobject_cast<QComboBox*>(editor)) {
        const QStringList values = toQtList(property.choices);
        choice->setProperty("values", values);
        setItems(*choice, property.choiceLabels.empty() ? values : toQtList(property.choiceLabels));
        choice->setCurrentIndex(property.value ? static_cast<int>(values.indexOf(value)) : -1);
    }
}

/// Returns the time, x, y, rotation and elevation of a motion key.
std::array<double, 5> numbersOf(const MotionKey& key, const Pose& pose) {
    const Vec2 position = key.position.value_or(pose.position);
    return {key.time, position.x, position.y, key.rotation.value_or(pose.rotation),
            key.elevation.value_or(pose.elevation)};
}

/// Edits the properties that the selected entities share. With no selection, it edits the world and the map's game
/// data.
class PropertiesPanel final : public Panel {
public:
    explicit PropertiesPanel(OpenMap& openMap)
        : Panel(openMap), heading_(addHeading({})), form_(addForm()), errorLabel_(addNote("propertyRefusal")),
          floors_(new QWidget), keys_(new QTableWidget(0, 5)),
          data_(new GameDataEditor([this](const std::string& step, const DataChange& change) -> Result<> {
              Result<Map> map = changeGameData(open.map(), open.selection().chosen, change);
              return map ? open.document().edit(step, *std::move(map)) : map.error();
          })) {
        auto* buttons = marginlessLayout<QHBoxLayout>(floors_);
        buttons->addWidget(
            makeButton("addFloor", "Add Floor", [this] { setOutcome(errorLabel_, addStorey(open, 1)); }));
        buttons->addWidget(
            makeButton("addBasement", "Add Basement", [this] { setOutcome(errorLabel_, addStorey(open, -1)); }));
        column->addWidget(floors_);
        keysHeading_ = addHeading("Motion keys");
        keys_->setObjectName("motionKeys");
        keys_->setHorizontalHeaderLabels({"Time", "X", "Y", "Turn", "Elev."});
        keys_->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
        keys_->verticalHeader()->hide();
        keys_->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
        connect(keys_, &QTableWidget::itemChanged, this,
                [this](QTableWidgetItem* item) { setKey(item->row(), item->column(), item->text()); });
        addWidgets(*column, {keys_, data_});
        help_ = addNote("propertiesHelp");
        column->addStretch();
        refresh(Change::Selection);
    }

private:
    void refresh(Change change) override {
        if (change != Change::Selection && change != Change::History)
            return;
        // Saving changes nothing here, and must not hide why a value was refused just before.
        if (std::exchange(shownRevision_, open.document().revision()) == open.document().revision() &&
            change == Change::History)
            return;
        things_ = open.selection().chosen;
        data_->showData(things_.empty() ? "Game data of the map" : "Game data", gameDataOf(open.map(), things_));
        setNote(help_, things_.empty() ? "Select things with S to edit them here." : "");
        if (things_.empty())
            things_ = {{EntityKind::Surface, open.map().world().id}};
        setNote(errorLabel_, {});
        heading_->setText(titleOf(open.map(), things_));
        floors_->setVisible(currentBuilding(open).has_value());
        showProperties();
        showKeys();
    }

    QWidget* makeEditor(const Property& property) {
        const std::string_view id = property.id;
        const QString name = "property-" + toQt(id);
        if (property.kind == Property::Kind::Flag) {
            QCheckBox* flag = makeCheckBox(name);
            connect(flag, &QCheckBox::clicked, this, [this, id](bool on) { setValue(id, on ? "yes" : ""); });
            return flag;
        }
        if (property.kind == Property::Kind::Choice) {
            QComboBox* choice = makeChoice(name);
            choice->setPlaceholderText("mixed");
            choice->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
            connect(choice, &QComboBox::activated, this, [this, id, choice](int index) {
                setValue(id, choice->property("values").toStringList().value(index));
            });
            return choice;
        }
        auto* line = new QLineEdit;
        line->setObjectName(name);
        onTyped(*line, [this, id](const QString& text) { setValue(id, text); });
        return line;
    }

    void showProperties() {
        const std::vector<Property> properties = propertiesOf(open.map(), things_);
        if (!std::ranges::equal(properties, editors_, {}, &Property::id,
                                [](const auto& editor) { return editor.first; })) {
            while (form_->rowCount() > 0) {
                const QFormLayout::TakeRowResult row = form_->takeRow(0);
                for (QLayoutItem* item : {row.labelItem, row.fieldItem}) {
                    hideAndDeleteLater(*item->widget());
                    delete item;
                }
            }
            editors_.clear();
            for (const Property& property : properties) {
                QWidget* editor = editors_.emplace_back(property.id, makeEditor(property)).second;
                editor->setToolTip(toQt(property.tip));
                form_->addRow(toQt(property.label), editor);
            }
        }
        for (std::size_t index = 0; index < properties.size(); ++index)
            showValue(editors_[index].second, properties[index]);
    }

    void showKeys() {
        const auto object = movingObject();
        keysHeading_->setVisible(object.has_value());
        keys_->setVisible(object.has_value());
        if (!object)
            return;
        const Surface& surface = open.map().surfaces[*object];
        const QSignalBlocker blocker(keys_);
        keys_->setRowCount(static_cast<int>(surface.motion.keys.size()));
        for (int row = 0; row < keys_->rowCount(); ++row)
            for (int field = 0; const double number : numbersOf(surface.motion.keys[row], surface.pose)) {
                if (!keys_->item(row, field))
                    keys_->setItem(row, field, new QTableWidgetItem);
                keys_->item(row, field++)->setText(toQt(numberText(number)));
            }
        keys_->setFixedHeight(keys_->horizontalHeader()->sizeHint().height() +
                              std::min(keys_->rowCount(), 10) * keys_->rowHeight(0) + 4);
    }

    void setValue(std::string_view id, const QString& value) {
        Result<EditResult> edited = editor::setProperty(open.posedMapWithHidden(), things_, id, value.toStdString());
        if (edited && open.selection().chosen.empty())
            edited->made.clear();
        const Result<> outcome = applyEdit(open, id == "name" ? "Rename" : "Change Property", std::move(edited));
        showProperties();
        setOutcome(errorLabel_, outcome);
        if (!outcome)
            QTimer::singleShot(0, this, [this] { scrollToRefusal(); });
    }

    /// A long form, such as a spawner's, pushes the note out of sight.
    void scrollToRefusal() {
        // The note has no place until the layouts have caught up.
        QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
        for (QWidget* above = parentWidget(); above; above = above->parentWidget())
            if (auto* scroller = qobject_cast<QScrollArea*>(above))
                return scroller->ensureWidgetVisible(errorLabel_, 0, 8);
    }

    void setKey(int row, int field, const QString& text) {
        const auto object = movingObject();
        const Result<double> number = readNumber(text.toStdString());
        Result<> outcome = number ? Result<>() : number.error();
        if (object && number) {
            Map map = open.map();
            Surface& surface = map.surfaces.edit(*object);
            MotionKey& key = surface.motion.keys.at(row);
            std::array numbers = numbersOf(key, surface.pose);
            numbers.at(field) = *number;
            key = {numbers[0], Vec2{numbers[1], numbers[2]}, numbers[3], numbers[4], key.unknown};
            outcome = open.document().edit("Change Key", std::move(map));
        }
        showKeys();
        setOutcome(errorLabel_, outcome);
    }

    std::optional<SurfaceIndex> movingObject() const {
        const auto surface = things_.size() == 1 && things_.begin()->kind == EntityKind::Surface
                                 ? open.posedMap().find(things_.begin()->id)
                                 : std::nullopt;
        return surface && open.map().surfaces[*surface].moves() ? surface : std::nullopt;
    }

    QLabel* heading_;
    QFormLayout* form_;
    QLabel* errorLabel_;
    QWidget* floors_;
    QLabel* keysHeading_;
    QTableWidget* keys_;
    GameDataEditor* data_;
    QLabel* help_;
    std::uint64_t shownRevision_ = 0;
    EntityRefs things_;
    std::vector<std::pair<std::string_view, QWidget*>> editors_;
};

} // namespace

QWidget* makePropertiesPanel(OpenMap& open) {
    return new PropertiesPanel(open);
}

} // namespace waywright::editor
