#include "panels/panels.h"

#include <waywright/base/text.h>
#include <waywright/report/run_report.h>

#include <QtWidgets>

namespace waywright::editor {
namespace {

/// Whether the author has set any value that the grid solvers ignore.
bool setsMovement(const Map& map) {
    const auto hasSpeed = [](const auto& actor) { return actor.traits.speed.has_value(); };
    return std::ranges::any_of(map.agents, hasSpeed) || std::ranges::any_of(map.spawners, hasSpeed) ||
           std::ranges::any_of(map.terrains, [](const Terrain& terrain) { return !terrain.speeds.empty(); }) ||
           std::ranges::any_of(map.agentTypes,
                               [](const AgentType& type) { return type.acceleration || type.turningRadius; });
}

/// Edits the crowd solver's settings, and shows the run's statistics and the selected agent.
class CrowdPanel final : public Panel {
public:
    explicit CrowdPanel(OpenMap& openMap) : Panel(openMap) {
        addSolver();
        addRun();
        column->addStretch();
        refresh(Change::Map);
    }

private:
    void addSolver() {
        addHeading("Solver: cost = a × distance + b × density");
        QFormLayout* form = addForm();
        solver_ = addChoice(form, "solver", "Solver", [this](int index) {
            editSettings("Solver", [&](SavedCrowdSettings& saved) {
                const SolverKind before = CrowdSettings::savedIn(open.map()).solver;
                saved.solver = index == 0 ? std::nullopt : std::optional(solverKinds.at(index - 1));
                if (saved.solver.value_or(automaticSolver()) != before)
                    saved.dt.reset();
            });
        });
        solver_->addItems({"Automatic", "Grid: great crowds", "Mesh: discs and portals", "Paper: the reference"});
        solver_->setToolTip("Automatic is the mesh solver if the map has portals, and the grid solver if not");
        const auto addWeight = [&](const NumberField& field, std::optional<double> SavedCrowdSettings::*kept,
                                   double CrowdSettings::*weight) {
            const auto setWeight = [this, kept, name = std::string(field.name)](double value) {
                editSettings(name, [&](SavedCrowdSettings& saved) { saved.*kept = value; });
            };
            weights_.emplace_back(addNumber(form, field, setWeight), weight);
        };
        addWeight({"a", "a  distance", "The weight of distance", 0.1, CrowdSettings::maxWeight, 0.1, 2, 5},
                  &SavedCrowdSettings::a, &CrowdSettings::a);
        addWeight({"b", "b  density", "The weight of density: raise it and agents keep farther from crowds", 0,
                   CrowdSettings::maxWeight, 0.1, 2, 5},
                  &SavedCrowdSettings::b, &CrowdSettings::b);
        addWeight(
            {"r", "r  reach", "How many cells an agent's density reaches", 0.5, CrowdSettings::maxReach, 0.5, 2, 12},
            &SavedCrowdSettings::r, &CrowdSettings::r);
        moves_ = addChoice(form, "moves", "Moves", [this](int index) {
            editSettings("Moves", [&](SavedCrowdSettings& saved) { saved.moves = index == 0 ? 8 : 4; });
        });
        moves_->addItems({"8, with diagonals", "4, side steps"});
        seed_ =
            addNumber(form, {"seed", "Seed", "Settles ties, and where agents wander and spawn", 0, 999999, 1, 0},
                      [this](double seed) {
                          editSettings("Seed", [&](SavedCrowdSettings& saved) { saved.seed = static_cast<int>(seed); });
                      });
        advice_ = addNote("solverAdvice");
    }

    void addRun() {
        addHeading("Run");
        problem_ = addNote("crowdProblem");
        stats_ = addTable("crowdStats", {"Measure", "Value"});
        stats_->setHeaderHidden(true);
        for (const char* name :
             {"Step", "Arrived", "Stuck, cut off", "Travel, waiting", "Distance, density", "Replans"})
            (new QTreeWidgetItem(stats_, {name}))->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
        stats_->topLevelItem(3)->setToolTip(0, "Seconds for each agent, on average");
        stats_->topLevelItem(4)->setToolTip(0, "The two parts of the cost for each agent, on average");
        fitRows(stats_, stats_->topLevelItemCount());
        selection_ = addNote("selection");
    }

    /// Settings are part of the map, so a change can be undone and the command line runs as the editor does.
    void editSettings(const std::string& what, const std::function<void(SavedCrowdSettings&)>& change) {
        Map map = open.map();
        change(map.crowd);
        if (const Result<> edited = open.document().editMerged("Change " + what, std::move(map)); !edited)
            setNote(problem_, toQt(edited.error().message()), true);
    }

    SolverKind automaticSolver() const {
        Map map = open.map();
        map.crowd.solver.reset();
        return CrowdSettings::savedIn(map).solver;
    }

    void showSolver() {
        const CrowdSettings settings = CrowdSettings::savedIn(open.map());
        const auto chosen = std::ranges::find(solverKinds, settings.solver) - solverKinds.begin();
        solver_->setItemText(0, "Automatic: " + toQt(nameOf(automaticSolver())));
        solver_->setCurrentIndex(open.map().crowd.solver ? static_cast<int>(chosen) + 1 : 0);
        for (const auto& [box, weight] : weights_)
            showNumber(box, settings.*weight);
        const bool isOnGrid = settings.solver != SolverKind::Mesh;
        moves_->setCurrentIndex(settings.moves == GridMoves::Eight ? 0 : 1);
        moves_->setEnabled(isOnGrid);
        showNumber(seed_, static_cast<double>(settings.seed));
        if (isOnGrid && !open.map().portals.empty())
            setNote(advice_, "This map has portals, which only the mesh solver takes.", true);
        else
            setNote(advice_, isOnGrid && setsMovement(open.map())
                                 ? "Speeds, acceleration and turning apply only with the mesh solver."
                                 : "");
    }

    void refresh(Change change) override {
        if (change == Change::Map)
            showSolver();
        else if (change != Change::Run && change != Change::Selection)
            return;
        showRun();
        showSelection();
    }

    void showRun() {
        const Playback& playback = open.playback();
        const CrowdStats stats =
            playback.frame() ? playback.frame()->stats : CrowdStats{.agents = open.map().agents.size()};
        const auto each = [&](double total) {
            return QString::number(total / static_cast<double>(std::max<std::size_t>(stats.agents, 1)), 'f', 1);
        };
        const QStringList values{QString("%1 (%2 s)").arg(stats.steps).arg(stats.seconds, 0, 'f', 1),
                                 QString("%1 of %2").arg(stats.arrived).arg(stats.agents - stats.roaming) +
                                     (stats.roaming > 0 ? QString(", %1 roam").arg(stats.roaming) : ""),
                                 QString("%1, %2").arg(stats.stuck).arg(stats.cutOff),
                                 each(stats.travelSeconds) + " s, " + each(stats.waitingSeconds) + " s",
                                 each(stats.effort.distanceCost) + ", " + each(stats.effort.densityCost),
                                 QString::number(stats.effort.replans)};
        for (int row = 0; row < values.size(); ++row)
            stats_->topLevelItem(row)->setText(1, values[row]);
        setNote(problem_, toQt(playback.error()), true);
    }

    void showSelection() {
        const std::string id = open.selectedAgent();
        const auto index = indexOfId(open.map().agents, id);
        if (!index)
            return setNote(selection_, "Drag on the map from a new agent to its goal. Click an agent to select it.");
        const Agent& agent = open.map().agents[*index];
        std::string text = inQuotes(id) + ", " + (agent.type.empty() ? open.map().agentTypes.front().id : agent.type);
        const draw::CrowdFrame* frame = open.playback().runningFrame();
        if (const auto running = frame ? indexOfId(frame->agents, id) : std::nullopt)
            text += ": " + describeState(open.map(), frame->agents[*running]);
        setNote(selection_, toQt(text + ".\nRight-click sets its goal; Delete removes it."));
    }

    QLabel* selection_ = nullptr;
    std::vector<std::pair<QDoubleSpinBox*, double CrowdSettings::*>> weights_;
    QComboBox* solver_ = nullptr;
    QComboBox* moves_ = nullptr;
    QDoubleSpinBox* seed_ = nullptr;
    QLabel* advice_ = nullptr;
    QTreeWidget* stats_ = nullptr;
    QLabel* problem_ = nullptr;
};

} // namespace

QWidget* makeCrowdPanel(OpenMap& open) {
    return new CrowdPanel(open);
}

} // namespace waywright::editor
