#include "edits/palette.h"
#include "edits/references.h"
#include "edits/typed_text.h"
#include "panels/game_data_editor.h"
#include "panels/icons.h"
#include "panels/panels.h"
#include "picture/list_painter.h"

#include <QtWidgets>

namespace waywright::editor {
namespace {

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
        setNote(addNote("help"), help);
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
        dialog.resize(79 * fontMetrics().horizontalAdvance('m'), 28 * fontMetrics().height());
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

    QTableWidgetItem& setCell(std::size_t row, int field, const std::string& text) {
        if (!table->item(static_cast<int>(row), field))
            table->setItem(static_cast<int>(row), field, new QTableWidgetItem);
        QTableWidgetItem& item = *table->item(static_cast<int>(row), field);
        item.setText(toQt(text));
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

/// Edits the terrains, with a cost column for each movement mode.
class TerrainEditor : public ListEditor {
public:
    explicit TerrainEditor(OpenMap& openMap)
        : ListEditor(openMap, "terrainTable",
                     "The cost of a unit of length in each movement mode. An empty cell is a wall to that mode.") {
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

    const char* stepName() const override { return "Edit Terrain"; }
    GameData& dataIn(Map& map, std::size_t row) const override { return map.terrains[row].data; }

    /// Adds a column for a movement mode. It stays until the dialog closes, even if nothing uses the mode.
    void addMode(std::string mode) {
        if (std::ranges::count(modes_, mode) == 0)
            modes_.push_back(std::move(mode));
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
            for (int field = firstMode; const std::string& mode : modes_) {
                const ModeCost* entry = terrain.cheapest({&mode, 1});
                setCell(row, field++, entry ? numberText(entry->cost) : "");
            }
            ++row;
        }
    }

    Result<Map> withCell(Map map, std::size_t row, int field, const std::string& text) const override {
        if (field == 0)
            return renameTerrain(std::move(map), row, text);
        if (field < firstMode)
            map.terrains[row].symbol = text;
        else if (const auto cost = readOptionalNumber(text))
            setCost(map.terrains[row], modes_[field - firstMode], *cost);
        else
            return cost.error();
        return map;
    }

    std::vector<std::string> modes_;
};

/// Edits the radius, speed and movement modes of the agent types.
class AgentTypeEditor : public ListEditor {
public:
    explicit AgentTypeEditor(OpenMap& openMap)
        : ListEditor(openMap, "agentTypeTable",
                     "The first is the default. Each takes the cheapest of its modes on each terrain.") {
        addButton("addAgentType", "Add", "Add Agent Type", addAgentType);
        addButton("removeAgentType", "Remove", "Remove Agent Type", removeAgentType);
        addButton("makeDefault", "Make Default", stepName(), makeDefaultType);
    }

private:
    const char* stepName() const override { return "Edit Agent Type"; }
    GameData& dataIn(Map& map, std::size_t row) const override { return map.agentTypes[row].data; }

    void fill() override {
        table->setColumnCount(5);
        table->setHorizontalHeaderLabels({"Type", "Radius", "Speed", "Modes", "Can cross"});
        for (const int field : {1, 2, 3})
            table->horizontalHeader()->setSectionResizeMode(field, QHeaderView::ResizeToContents);
        table->setRowCount(static_cast<int>(open.map().agentTypes.size()));
        for (std::size_t row = 0; const AgentType& type : open.map().agentTypes) {
            std::vector<std::string> crossed;
            for (const Terrain& terrain : open.map().terrains)
                if (const ModeCost* entry = terrain.cheapest(type.modes))
                    crossed.push_back(terrain.id + " " + numberText(entry->cost));
            for (int field = 0; const std::string& text :
                                {type.id, numberText(type.radius), numberText(type.speed), listOfNames(type.modes)})
                setCell(row, field++, text);
            QTableWidgetItem& costs = setCell(row++, 4, listOfNames(crossed));
            costs.setFlags(Qt::ItemIsEnabled);
            costs.setToolTip(literalTip(costs.text()));
        }
    }

    Result<Map> withCell(Map map, std::size_t row, int field, const std::string& text) const override {
        if (field == 0)
            return renameAgentType(std::move(map), row, text);
        AgentType& type = map.agentTypes[row];
        if (field == 3)
            type.modes = readNames(text);
        else if (const Result<double> number = readNumber(text))
            (field == 1 ? type.radius : type.speed) = *number;
        else
            return number.error();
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
