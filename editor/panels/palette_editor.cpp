#include "edits/palette.h"
#include "edits/references.h"
#include "edits/typed_text.h"
#include "panels/game_data_editor.h"
#include "panels/icons.h"
#include "panels/panels.h"
#include "picture/list_painter.h"

#include <waywright/base/text.h>
#include <waywright/map/locomotion.h>

#include <QtWidgets>

namespace waywright::editor {
namespace {

/// Shows a default in grey where a cell is empty.
class PlaceholderDelegate : public QStyledItemDelegate {
public:
    static constexpr int role = Qt::UserRole;

    using QStyledItemDelegate::QStyledItemDelegate;

    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& option,
                          const QModelIndex& index) const override {
        QWidget* editor = QStyledItemDelegate::createEditor(parent, option, index);
        if (auto* line = qobject_cast<QLineEdit*>(editor))
            line->setPlaceholderText(index.data(role).toString());
        return editor;
    }

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
        QStyledItemDelegate::initStyleOption(option, index);
        if (!option->text.isEmpty())
            return;
        option->text = index.data(role).toString();
        option->font.setItalic(true);
        option->palette.setBrush(QPalette::Text, option->palette.placeholderText());
    }
};

/// The base of dialogs that edit one of the map's lists as a table, with a row for each item.
class ListEditor : public Panel {
public:
    using Edit = std::function<Result<Map>(const Map&, std::size_t row)>;

    ListEditor(OpenMap& openMap, const char* name, const QString& help)
        : Panel(openMap), table(new QTableWidget), buttons(new QHBoxLayout),
          data_(new GameDataEditor([this](const std::string& step, const DataChange& change) {
              Map map = open.map();
              const Result<> changed = change(dataIn(map, currentRow()));
              return changed ? open.document().edit(step, std::move(map)) : changed;
          })) {
        column->setContentsMargins(12, 12, 12, 12);
        helpLabel = addNote("help");
        setNote(helpLabel, help);
        table->setItemDelegate(new PlaceholderDelegate(table));
        table->setObjectName(name);
        table->verticalHeader()->hide();
        table->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
        table->horizontalHeader()->setMinimumSectionSize(fontMetrics().horizontalAdvance("Symbol") + 14);
        table->setSelectionMode(QAbstractItemView::SingleSelection);
        connect(table, &QTableWidget::itemChanged, this, [this](QTableWidgetItem* item) {
            apply(stepName(), withCell(open.map(), item->row(), item->column(), item->text().toStdString()));
        });
        connect(table, &QTableWidget::currentCellChanged, this, [this] { showData(); });
        QScrollArea* side = makeScrollArea();
        side->setWidget(data_);
        side->setFixedWidth(24 * fontMetrics().horizontalAdvance('m'));
        auto* both = new QHBoxLayout;
        both->setSpacing(12);
        both->addWidget(table, 1);
        both->addWidget(side);
        column->addLayout(both, 1);
        errorLabel_ = addNote("refusal");
        errorLabel_->hide();
        column->addLayout(buttons);
    }

    void showModally(QWidget* parent, const QString& title) {
        QDialog dialog(parent);
        dialog.setWindowTitle(title);
        dialog.resize(96 * fontMetrics().horizontalAdvance('m'), 31 * fontMetrics().height());
        buttons->addStretch();
        buttons->addWidget(makeButton("close", "Close", [&dialog] { dialog.accept(); }));
        auto* frame = marginlessLayout<QVBoxLayout>(&dialog);
        frame->addWidget(this);
        refresh(Change::History);
        dialog.exec();
        setParent(nullptr);
    }

protected:
    virtual const char* stepName() const = 0;
    virtual void fill() = 0;
    virtual Result<Map> withCell(Map map, std::size_t row, int field, const std::string& text) const = 0;
    virtual GameData& dataIn(Map& map, std::size_t row) const = 0;

    void refresh(Change change) override {
        if (change != Change::History)
            return;
        const QSignalBlocker blocker(table);
        fill();
        table->horizontalHeader()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
        showData();
    }

    QTableWidgetItem& setCell(std::size_t row, int field, const std::string& text,
                              const std::string& placeholder = {}) {
        if (!table->item(static_cast<int>(row), field))
            table->setItem(static_cast<int>(row), field, new QTableWidgetItem);
        QTableWidgetItem& item = *table->item(static_cast<int>(row), field);
        item.setText(toQt(text));
        item.setData(PlaceholderDelegate::role, toQt(placeholder));
        item.setTextAlignment(field == 0 ? Qt::AlignVCenter : Qt::AlignCenter);
        return item;
    }

    /// Adds a button that edits the current row. If the edit adds a row, that row becomes current.
    void addButton(const char* name, const QString& text, const char* step, Edit edit) {
        buttons->addWidget(makeButton(name, text, [this, step, edit = std::move(edit)] {
            const int rows = table->rowCount();
            const Map before = open.map();
            apply(step, edit(before, currentRow()));
            if (table->rowCount() < rows)
                setNote(errorLabel_, toQt(describeSideEffects(before, open.map(), {})), true);
            if (table->rowCount() > rows) {
                table->setCurrentCell(rows, 0);
                table->editItem(table->currentItem());
            }
        }));
    }

    QTableWidget* table;
    QHBoxLayout* buttons;
    QLabel* helpLabel;

private:
    std::size_t currentRow() const { return std::clamp(table->currentRow(), 0, table->rowCount() - 1); }

    void showData() {
        Map map = open.map();
        data_->showData("Game data of " + table->item(static_cast<int>(currentRow()), 0)->text(),
                        {&dataIn(map, currentRow())});
    }

    void apply(const char* step, Result<Map> edited) {
        setOutcome(errorLabel_, edited ? open.document().edit(step, *std::move(edited)) : edited.error());
        refresh(Change::History);
    }

    GameDataEditor* data_;
    QLabel* errorLabel_;
};

/// Edits the terrains, with a column for each movement mode. Tabs switch those columns between costs and speeds.
class TerrainEditor : public ListEditor {
public:
    explicit TerrainEditor(OpenMap& openMap) : ListEditor(openMap, "terrainTable", costsHelp), tabs_(new QTabBar) {
        tabs_->setObjectName("terrainTabs");
        tabs_->addTab("Costs");
        tabs_->addTab("Speeds");
        tabs_->setExpanding(false);
        tabs_->setDrawBase(false);
        column->insertWidget(0, tabs_);
        // A cell that is being typed in belongs to the tab that is being left.
        connect(tabs_, &QTabBar::currentChanged, this, [this](int tab) {
            finishTyping();
            showsSpeeds_ = tab == 1;
            setNote(helpLabel, showsSpeeds_ ? speedsHelp : costsHelp);
            refresh(Change::History);
        });
        addButton("addTerrain", "Add", "Add Terrain", addTerrain);
        addButton("removeTerrain", "Remove", "Remove Terrain", removeTerrain);
        addButton("terrainColor", "Colour…", stepName(), [this](Map map, std::size_t row) {
            if (const QColor color = QColorDialog::getColor(toQt(terrainColor(map.terrains[row])), this);
                color.isValid())
                map.terrains[row].color = color.name().toStdString();
            return map;
        });
        buttons->addWidget(makeButton("addMode", "Add Mode…", [this] {
            for (std::string& mode :
                 readNames(QInputDialog::getText(this, "Add Mode", "A way of moving, such as fly").toStdString()))
                addMode(std::move(mode));
            refresh(Change::History);
        }));
    }

private:
    static constexpr int firstMode = 2;
    static constexpr const char* costsHelp =
        "The cost of a unit of length in each movement mode. An empty cell is a wall to that mode.";
    static constexpr const char* speedsHelp =
        "The share of its speed, up to 1, that an agent keeps with the mesh solver. Grey is the default for an agent "
        "that can also walk.";

    const char* stepName() const override { return "Edit Terrain"; }
    GameData& dataIn(Map& map, std::size_t row) const override { return map.terrains[row].data; }

    /// Adds a column for a movement mode. It stays until the dialog closes, even if nothing uses the mode.
    void addMode(std::string mode) {
        if (std::ranges::count(modes_, mode) == 0)
            modes_.push_back(std::move(mode));
    }

    void showMode(std::size_t row, int field, const std::string& mode) {
        const Terrain& terrain = open.map().terrains[row];
        const ModeCost* cost = terrain.cheapest({&mode, 1});
        const auto speed = std::ranges::find(terrain.speeds, mode, &ModeSpeed::mode);
        const bool hasSpeed = speed != terrain.speeds.end();
        const double usual = speedFactorOf({.costs = {{mode, 1}}}, {.modes = {mode, "walk"}});
        QTableWidgetItem& item =
            showsSpeeds_ ? setCell(row, field, hasSpeed ? numberText(speed->factor) : "", cost ? numberText(usual) : "")
                         : setCell(row, field, cost ? numberText(cost->cost) : "");
        const bool isEditable = !showsSpeeds_ || cost || hasSpeed;
        item.setFlags(item.flags().setFlag(Qt::ItemIsEditable, isEditable));
        item.setToolTip(isEditable ? "" : "This mode has no cost here, so it has no speed");
    }

    void fill() override {
        for (std::string& mode : modesOf(open.map()))
            addMode(std::move(mode));
        QStringList headings{"Terrain", "Symbol"};
        for (const std::string& mode : modes_)
            headings << toQt(mode);
        table->setColumnCount(static_cast<int>(headings.size()));
        table->setHorizontalHeaderLabels(headings);
        table->setRowCount(static_cast<int>(open.map().terrains.size()));
        for (std::size_t row = 0; const Terrain& terrain : open.map().terrains) {
            setCell(row, 0, terrain.id).setIcon(terrainIcon(terrain));
            setCell(row, 1, terrain.symbol);
            for (int field = firstMode; const std::string& mode : modes_)
                showMode(row, field++, mode);
            ++row;
        }
    }

    Result<Map> withCell(Map map, std::size_t row, int field, const std::string& text) const override {
        if (field == 0)
            return renameTerrain(std::move(map), row, text);
        if (field < firstMode)
            map.terrains[row].symbol = text;
        else if (const auto number = readOptionalNumber(text))
            (showsSpeeds_ ? setSpeed : setCost)(map.terrains[row], modes_[field - firstMode], *number);
        else
            return number.error();
        return map;
    }

    QTabBar* tabs_;
    bool showsSpeeds_ = false;
    std::vector<std::string> modes_;
};

/// Edits the size of the agent types, and how they move.
class AgentTypeEditor : public ListEditor {
public:
    explicit AgentTypeEditor(OpenMap& openMap)
        : ListEditor(openMap, "agentTypeTable",
                     "The first is the default. Each takes the cheapest of its modes on each terrain. Grey values are "
                     "worked out from the others.") {
        addButton("addAgentType", "Add", "Add Agent Type", addAgentType);
        addButton("removeAgentType", "Remove", "Remove Agent Type", removeAgentType);
        addButton("makeDefault", "Make Default", stepName(), makeDefaultType);
    }

private:
    enum Column { Id, Radius, Speed, Acceleration, TurningRadius, Modes, Crossed };

    const char* stepName() const override { return "Edit Agent Type"; }
    GameData& dataIn(Map& map, std::size_t row) const override { return map.agentTypes[row].data; }

    void fill() override {
        table->setColumnCount(Crossed + 1);
        table->setHorizontalHeaderLabels(
            {"Type", "Radius", "Speed", "Acceleration", "Turning radius", "Modes", "Can cross"});
        table->horizontalHeaderItem(Acceleration)->setToolTip("Units a second squared, with the mesh solver");
        table->horizontalHeaderItem(TurningRadius)
            ->setToolTip("Of its tightest turn, with the mesh solver. With 0 it turns on the spot.");
        for (int field = Radius; field < Crossed; ++field)
            table->horizontalHeader()->setSectionResizeMode(field, QHeaderView::ResizeToContents);
        table->setRowCount(static_cast<int>(open.map().agentTypes.size()));
        for (std::size_t row = 0; const AgentType& type : open.map().agentTypes) {
            std::vector<std::string> crossed;
            for (const Terrain& terrain : open.map().terrains)
                if (const ModeCost* entry = terrain.cheapest(type.modes))
                    crossed.push_back(terrain.id + " " + numberText(entry->cost));
            setCell(row, Id, type.id);
            setCell(row, Radius, numberText(type.radius));
            setCell(row, Speed, numberText(type.speed));
            AgentType usual = type;
            usual.acceleration.reset();
            setCell(row, Acceleration, numberText(type.acceleration), formatNumber(accelerationOf(usual), 2));
            usual.turningRadius.reset();
            setCell(row, TurningRadius, numberText(type.turningRadius), formatNumber(turningRadiusOf(usual), 2));
            setCell(row, Modes, listOfNames(type.modes));
            QTableWidgetItem& costs = setCell(row++, Crossed, listOfNames(crossed));
            costs.setFlags(Qt::ItemIsEnabled);
            costs.setToolTip(literalTip(costs.text()));
        }
    }

    Result<Map> withCell(Map map, std::size_t row, int field, const std::string& text) const override {
        if (field == Id)
            return renameAgentType(std::move(map), row, text);
        AgentType& type = map.agentTypes[row];
        if (field == Modes) {
            type.modes = readNames(text);
        } else if (field == Radius || field == Speed) {
            const Result<double> number = readNumber(text);
            if (!number)
                return number.error();
            (field == Radius ? type.radius : type.speed) = *number;
        } else {
            const Result<std::optional<double>> number = readOptionalNumber(text);
            if (!number)
                return number.error();
            (field == Acceleration ? type.acceleration : type.turningRadius) = *number;
        }
        return map;
    }
};

} // namespace

void editTerrains(QWidget* parent, OpenMap& open) {
    TerrainEditor(open).showModally(parent, "Terrains");
}

void editAgentTypes(QWidget* parent, OpenMap& open) {
    AgentTypeEditor(open).showModally(parent, "Agent Types");
}

} // namespace waywright::editor
