#include "panels/icons.h"
#include "panels/panels.h"

#include <QtWidgets>

namespace waywright::editor {
namespace {

/// Returns the time at which the last moving object stops or loops, or 0 if nothing moves.
double motionSeconds(const Map& map) {
    double seconds = 0;
    for (const Surface& surface : map.surfaces)
        if (surface.moves())
            seconds = std::max(seconds, surface.motion.keys.back().time);
    return seconds;
}

/// Edits the probe's agent, and the rest of its query's numbers.
class ProbeAgentPage final : public Panel {
public:
    explicit ProbeAgentPage(OpenMap& openMap) : Panel(openMap) {
        column->setContentsMargins(0, 6, 0, 0);
        addFields();
        column->addStretch();
        refresh(Change::Map);
    }

private:
    void addFields() {
        QFormLayout* form = addForm();
        const double cell = open.map().world().cellSize;
        agentType_ = addChoice(form, "probeAgentType", "Type", [this](int index) {
            ProbeSettings question = open.probeSettings();
            question.agentType = index;
            question.radius.reset();
            open.set(question);
        });
        agentType_->setToolTip("Whose path to find, and whose mesh the overlays show");
        radius_ = addNumber(form,
                            {"radius", "Radius", "The agent is a disc of this radius. Grid paths ignore it.", 0, 1e6,
                             0.05 * cell, 3, 3 * cell},
                            [this](double radius) { open.set(&ProbeSettings::radius, radius); });
        corridorWidth_ =
            addNumber(form,
                      {"corridorWidth", "Corridor", "The greatest width of the room to steer in. 0 hides it.", 0, 1e6,
                       0.5 * cell, 2, 30 * cell},
                      [this](double width) { open.set(&ProbeSettings::corridorWidth, width); });
        snap_ = addNumber(form,
                          {"snap", "Snap", "How far to move a start at which the agent does not fit", 0, 1e6,
                           0.1 * cell, 2, 5 * cell},
                          [this](double snap) { open.set(&ProbeSettings::snap, snap); });
        if (const double seconds = motionSeconds(open.map()); seconds > 0)
            time_ = addNumber(form, {"time", "Time", "Seconds; places the moving objects", 0, 1e9, 0.5, 1, seconds},
                              [this](double time) { open.set(&ViewOptions::time, time); });
    }

    void refresh(Change change) override {
        if (change != Change::Map && change != Change::ProbeSettings && change != Change::View)
            return;
        const ProbeSettings& question = open.probeSettings();
        setItems(*agentType_, idsIn(open.map().agentTypes));
        agentType_->setCurrentIndex(static_cast<int>(question.agentType));
        showNumber(radius_, open.probedRadius());
        showNumber(corridorWidth_, question.corridorWidth);
        showNumber(snap_, question.snap);
        if (time_)
            showNumber(time_, open.view().time);
    }

    QComboBox* agentType_ = nullptr;
    QDoubleSpinBox* radius_ = nullptr;
    QDoubleSpinBox* corridorWidth_ = nullptr;
    QDoubleSpinBox* snap_ = nullptr;
    QDoubleSpinBox* time_ = nullptr; ///< Null if the map has no moving object.
};

/// Overrides the costs of the terrains that the probe's agent can use, or excludes them.
class ProbeTerrainPage final : public Panel {
public:
    explicit ProbeTerrainPage(OpenMap& openMap)
        : Panel(openMap), terrains_(addTable("terrainCosts", {"Terrain", "Cost"})) {
        column->setContentsMargins(0, 6, 0, 0);
        terrains_->setHeaderHidden(true);
        terrains_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
        terrains_->setToolTip("Untick a terrain to make it a wall. A cost in bold differs from the map's.");
        connect(terrains_, &QTreeWidget::itemChanged, this, [this](QTreeWidgetItem* row) {
            const auto& [id, ownCost] = usable_[terrains_->indexOfTopLevelItem(row)];
            setCost(id, row->checkState(0) == Qt::Checked ? costBoxOf(row)->value() : infinity, ownCost);
        });
        refresh(Change::Map);
    }

private:
    /// The wheel scrolls the list, and changes a cost only once its box has the focus.
    bool eventFilter(QObject* box, QEvent* event) override {
        if (event->type() != QEvent::Wheel || static_cast<QWidget*>(box)->hasFocus())
            return false;
        event->ignore();
        return true;
    }

    void refresh(Change change) override {
        if (change == Change::Map || change == Change::ProbeSettings) {
            listTerrains();
            showCosts();
        }
    }

    QDoubleSpinBox* costBoxOf(QTreeWidgetItem* row) const {
        return static_cast<QDoubleSpinBox*>(terrains_->itemWidget(row, 1));
    }

    /// The box rounds, so a cost that looks like the map's is the map's.
    void setCost(const std::string& terrain, double cost, double ownCost) {
        std::vector<TerrainCost> costs = open.probeSettings().costs;
        std::erase_if(costs, [&](const TerrainCost& each) { return each.terrain == terrain; });
        if (std::abs(cost - ownCost) > 0.005)
            costs.push_back({terrain, cost});
        open.set(&ProbeSettings::costs, costs);
    }

    void listTerrains() {
        decltype(usable_) usable;
        std::vector<const Terrain*> listed;
        for (const Terrain& terrain : open.map().terrains)
            if (const double cost = terrain.costFor(open.probedType().modes); cost < infinity) {
                usable.emplace_back(terrain.id, cost);
                listed.push_back(&terrain);
            }
        const QSignalBlocker blocker(terrains_);
        if (usable != usable_) {
            usable_ = std::move(usable);
            for (int row = 0; row < terrains_->topLevelItemCount(); ++row)
                hideAndDeleteLater(*costBoxOf(terrains_->topLevelItem(row)));
            terrains_->clear();
            for (const auto& entry : usable_)
                addTerrainRow(entry.first, entry.second);
        }
        for (int row = 0; row < terrains_->topLevelItemCount(); ++row)
            terrains_->topLevelItem(row)->setIcon(0, terrainIcon(*listed[row]));
    }

    void addTerrainRow(const std::string& id, double ownCost) {
        auto* row = new QTreeWidgetItem(terrains_, {toQt(id)});
        QDoubleSpinBox* box = makeNumber(("cost-" + id).c_str(), 0.01, 1e9, 2);
        box->setFixedWidth(76);
        box->setSingleStep(0.25);
        box->setFocusPolicy(Qt::StrongFocus);
        box->installEventFilter(this);
        box->setToolTip("The cost per unit of length. The map's is " + QString::number(ownCost) + ".");
        row->setSizeHint(1, {76, box->sizeHint().height()});
        row->setSizeHint(0, {0, box->sizeHint().height()});
        terrains_->setItemWidget(row, 1, box);
        connect(box, &QDoubleSpinBox::valueChanged, this,
                [this, id, ownCost](double cost) { setCost(id, cost, ownCost); });
        connect(box, &QDoubleSpinBox::editingFinished, box, &QWidget::clearFocus);
    }

    void showCosts() {
        const std::vector<TerrainCost>& costs = open.probeSettings().costs;
        const QSignalBlocker blocker(terrains_);
        for (int index = 0; index < terrains_->topLevelItemCount(); ++index) {
            const auto entry = std::ranges::find(costs, usable_[index].first, &TerrainCost::terrain);
            const double cost = entry != costs.end() ? entry->cost : usable_[index].second;
            QTreeWidgetItem* row = terrains_->topLevelItem(index);
            row->setCheckState(0, cost < infinity ? Qt::Checked : Qt::Unchecked);
            QDoubleSpinBox* box = costBoxOf(row);
            const QSignalBlocker boxBlocker(box);
            box->setEnabled(cost < infinity);
            if (cost < infinity)
                showNumber(box, cost);
            if (const QString style = entry != costs.end() && cost < infinity ? "font-weight: bold" : "";
                style != box->styleSheet())
                box->setStyleSheet(style);
        }
    }

    QTreeWidget* terrains_;
    std::vector<std::pair<std::string, double>> usable_; ///< The id and the map's cost of each terrain that is listed.
};

/// Closes portals, lots and objects to the probe.
class ProbeLocksPage final : public Panel {
public:
    explicit ProbeLocksPage(OpenMap& openMap)
        : Panel(openMap), note_(addNote("noLocks")), locks_(addTable("locks", {"Id", "Kind"})) {
        column->setContentsMargins(0, 6, 0, 0);
        locks_->setHeaderHidden(true);
        locks_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
        locks_->setToolTip("Tick what to close for this query");
        connect(locks_, &QTreeWidget::itemChanged, this, [this](QTreeWidgetItem* row) {
            std::vector<std::string> lock = open.probeSettings().lock;
            const std::string& id = lockable_[locks_->indexOfTopLevelItem(row)].first;
            std::erase(lock, id);
            if (row->checkState(0) == Qt::Checked)
                lock.push_back(id);
            open.set(&ProbeSettings::lock, lock);
        });
        refresh(Change::Map);
    }

private:
    void refresh(Change change) override {
        if (change == Change::Map)
            listLocks();
        if (change != Change::Map && change != Change::ProbeSettings)
            return;
        const std::vector<std::string>& lock = open.probeSettings().lock;
        const QSignalBlocker blocker(locks_);
        for (int row = 0; row < locks_->topLevelItemCount(); ++row) {
            const bool locked = std::ranges::find(lock, lockable_[row].first) != lock.end();
            locks_->topLevelItem(row)->setCheckState(0, locked ? Qt::Checked : Qt::Unchecked);
        }
    }

    void listLocks() {
        decltype(lockable_) lockable;
        for (const Surface& surface : open.map().surfaces)
            if (surface.kind == SurfaceKind::Lot || surface.kind == SurfaceKind::Object)
                lockable.emplace_back(surface.id, surface.kind == SurfaceKind::Lot ? "lot" : "object");
        for (const Portal& portal : open.map().portals)
            lockable.emplace_back(portal.id, "portal");
        setNote(note_, lockable.empty() ? "The map has no portal, lot or object to lock." : "");
        locks_->setHidden(lockable.empty());
        if (lockable == lockable_)
            return;
        lockable_ = std::move(lockable);
        const QSignalBlocker blocker(locks_);
        locks_->clear();
        for (const auto& [id, kind] : lockable_) {
            auto* row = new QTreeWidgetItem(locks_, {toQt(id), kind});
            row->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
            row->setForeground(1, palette().placeholderText());
        }
    }

    QLabel* note_;
    QTreeWidget* locks_;
    std::vector<std::pair<std::string, const char*>> lockable_; ///< The id and kind of each lockable entity.
};

/// Holds the three pages. Each tab counts its page's changes, so that none acts unseen.
class ProbeTabs final : public Panel {
public:
    explicit ProbeTabs(OpenMap& openMap) : Panel(openMap), tabs_(new QTabWidget) {
        column->setContentsMargins({});
        column->addWidget(tabs_);
        setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
        tabs_->setObjectName("probeTabs");
        tabs_->tabBar()->setFocusPolicy(Qt::TabFocus);
        tabs_->addTab(new ProbeAgentPage(open), "Agent");
        tabs_->addTab(new ProbeTerrainPage(open), {});
        tabs_->addTab(new ProbeLocksPage(open), {});
        tabs_->setFixedHeight(10 * fontMetrics().height() + 24);
        reset_ = makeButton("resetFilter", "Reset", [this] {
            open.set(&ProbeSettings::costs, {});
            open.set(&ProbeSettings::lock, {});
        });
        reset_->setToolTip("Go back to the map's own costs and locks");
        tabs_->setCornerWidget(reset_);
        refresh(Change::Map);
    }

private:
    void refresh(Change change) override {
        if (change != Change::Map && change != Change::ProbeSettings)
            return;
        const ProbeSettings& question = open.probeSettings();
        const auto counted = [](const QString& name, std::size_t count) {
            return count == 0 ? name : QString("%1 (%2)").arg(name).arg(count);
        };
        tabs_->setTabText(1, counted("Costs", question.costs.size()));
        tabs_->setTabText(2, counted("Locks", question.lock.size()));
        reset_->setEnabled(!question.costs.empty() || !question.lock.empty());
    }

    QTabWidget* tabs_;
    QPushButton* reset_ = nullptr;
};

} // namespace

QWidget* makeProbeTabs(OpenMap& open) {
    return new ProbeTabs(open);
}

} // namespace waywright::editor
