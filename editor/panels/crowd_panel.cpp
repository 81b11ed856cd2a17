#include "panels/crowd_panel.h"

#include <waywright/base/text.h>

#include <QtWidgets>

namespace waywright::editor {

CrowdPanel::CrowdPanel(OpenMap& openMap) : Panel(openMap) {
    addHeading("Agents");
    newType_ = addChoice(addForm(), "newAgentType", "New agents",
                         [this](int index) { open.set(&Choices::newAgentType, index); });
    selection_ = addNote("selection");
    addSolver();
    addHeading("Run");
    const auto setSpeed = [this](double speed) { open.playback().speed = speed; };
    showNumber(addNumber(addForm(), {"speed", "Speed", "Simulated seconds for each real one", 0.25, 100, 0.25, 2, 16},
                         setSpeed),
               open.playback().speed);
    problem_ = addNote("crowdProblem");
    stats_ = addTable("crowdStats", {"Measure", "Value"});
    stats_->setHeaderHidden(true);
    for (const char* name : {"Step", "Seconds", "Arrived", "Stuck", "Cut off", "Steps spent waiting"})
        (new QTreeWidgetItem(stats_, {name}))->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
    fitRows(stats_, stats_->topLevelItemCount());
    column->addStretch();
    refresh(Change::Map);
}

void CrowdPanel::addSolver() {
    addHeading("Solver: cost = a × distance + b × density");
    QFormLayout* form = addForm();
    const auto addWeight = [&](const NumberField& field, double CrowdSettings::*weight) {
        const auto setWeight = [this, weight](double value) {
            CrowdSettings settings = open.playback().settings();
            settings.*weight = value;
            open.playback().setSettings(settings);
        };
        weights_.emplace_back(addNumber(form, field, setWeight), weight);
    };
    addWeight({"a", "a  distance", "The weight of distance", 0.1, CrowdSettings::maxWeight, 0.1, 2, 5},
              &CrowdSettings::a);
    addWeight({"b", "b  density", "The weight of density: raise it and agents keep farther apart", 0,
               CrowdSettings::maxWeight, 0.1, 2, 5},
              &CrowdSettings::b);
    addWeight({"r", "r  reach", "How many cells an agent's density reaches", 0.5, CrowdSettings::maxReach, 0.5, 2, 12},
              &CrowdSettings::r);
}

void CrowdPanel::refresh(Change change) {
    if (change != Change::Map && change != Change::Choice && change != Change::Run)
        return;
    showAgentTypes(newType_, open.choices().newAgentType);
    for (const auto& [box, weight] : weights_)
        showNumber(box, open.playback().settings().*weight);
    showRun();
    showSelection();
}

void CrowdPanel::showRun() {
    const Playback& playback = open.playback();
    const CrowdStats stats = playback.frame() ? playback.frame()->stats : CrowdStats{};
    const QStringList values{QString::number(stats.steps),
                             QString::number(stats.seconds, 'f', 1),
                             QString("%1 of %2").arg(stats.arrived).arg(open.map().agents.size()),
                             QString::number(stats.stuck),
                             QString::number(stats.cutOff),
                             QString::number(stats.effort.waitingSteps)};
    for (int row = 0; row < values.size(); ++row)
        stats_->topLevelItem(row)->setText(1, values[row]);
    setNote(problem_, toQt(playback.error()), true);
}

void CrowdPanel::showSelection() {
    const std::string& id = open.choices().selectedAgent;
    const auto index = indexOfId(open.map().agents, id);
    if (!index)
        return setNote(selection_, "Drag on the map from a new agent to its goal. Click an agent to select it.");
    const Agent& agent = open.map().agents[*index];
    std::string text = inQuotes(id) + ", " + (agent.type.empty() ? open.map().agentTypes.front().id : agent.type);
    const draw::CrowdFrame* frame = open.playback().started() ? open.playback().frame() : nullptr;
    if (const auto running = frame ? indexOfId(frame->agents, id) : std::nullopt)
        text += ": " + std::string(nameOf(frame->agents[*running].state));
    setNote(selection_, toQt(text + ".\nRight-click sets its goal; Delete removes it."));
}

} // namespace waywright::editor
