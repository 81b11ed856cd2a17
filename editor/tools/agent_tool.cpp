#include "edits/agents.h"
#include "tools/selection_commands.h"
#include "tools/snapping.h"

#include <waywright/map/ids.h>

namespace waywright::editor {
namespace {

struct AgentHandle {
    std::size_t agent = 0;
    bool isGoal = false;
    bool isRunning = false; ///< Marks a simulated position, which cannot be dragged.
};

std::optional<AgentHandle> handleUnder(const OpenMap& open, const Pointer& pointer) {
    const Map& map = open.map();
    const draw::PosedMap& posedMap = open.posedMap();
    std::optional<AgentHandle> best;
    double nearest = infinity;
    const auto isInReach = [&](const Agent& agent) {
        const EntityRef entity{EntityKind::Agent, agent.id};
        return !open.selection().hidden.contains(entity) && !open.selection().locked.contains(entity);
    };
    const auto consider = [&](const AgentHandle& handle, Vec2 at) {
        const double away = distance(at, pointer.at);
        if (away < nearest && isInReach(map.agents[handle.agent]) &&
            away <= std::max(draw::radiusOf(map, map.agents[handle.agent]), 0.6 * grabPixels * pointer.pixel)) {
            nearest = away;
            best = handle;
        }
    };
    const draw::CrowdFrame* frame = open.playback().runningFrame();
    if (frame)
        for (const CrowdAgent& agent : frame->agents)
            if (const auto at = draw::visiblePosition(posedMap, agent);
                at && distance(*at, pointer.at) <= agent.radius + grabPixels * pointer.pixel)
                if (const auto index = indexOfId(map.agents, agent.id))
                    consider({*index, false, true}, *at);
    for (std::size_t index = 0; !frame && index < map.agents.size(); ++index)
        if (posedMap.isExposed(map.agents[index].start))
            consider({index}, posedMap.toWorld(map.agents[index].start));
    for (std::size_t index = 0; index < map.agents.size(); ++index)
        if (const auto& goal = map.agents[index].goal; goal && posedMap.isExposed(*goal))
            consider({index, true}, posedMap.toWorld(*goal));
    return best;
}

/// Drags an agent or its goal. If `added` is given, it adds that agent and drags out its goal.
class AgentDrag : public EditGesture {
public:
    AgentDrag(OpenMap& open, const char* name, const Pointer& pointer, AgentHandle handle,
              std::optional<Agent> added = {})
        : EditGesture(open.document(), name), open_(open), pressed_(pointer.at), handle_(handle),
          added_(std::move(added)) {}

    Result<> update(const Pointer& pointer) override {
        // A click that only selects must not snap an agent to its cell.
        dragged_ = dragged_ || hasDragged(pointer, pressed_);
        const auto place = standingPlace(open_.posedMap(), pointer);
        if (!place)
            return {};
        Map map = transaction.before();
        if (added_)
            map.agents.push_back(*added_);
        if (dragged_ && !handle_.isGoal)
            map.agents.edit(handle_.agent).start = *place;
        else if (dragged_ && !(added_ && added_->start == *place))
            map.agents.edit(handle_.agent).goal = *place;
        Result<> shown = transaction.show(std::move(map));
        if (added_)
            open_.select({{EntityKind::Agent, added_->id}});
        return shown;
    }

private:
    OpenMap& open_;
    Vec2 pressed_;
    AgentHandle handle_;
    std::optional<Agent> added_;
    bool dragged_ = false;
};

/// Removes an agent's goal, or sets it to the pointer's position.
class GoalEdit : public EditGesture {
public:
    GoalEdit(OpenMap& open, std::size_t agent, bool removes)
        : EditGesture(open.document(), removes ? "Delete Goal" : "Set Goal"), open_(open), agent_(agent),
          removes_(removes) {}

    Result<> update(const Pointer& pointer) override {
        Map map = transaction.before();
        if (removes_)
            map.agents.edit(agent_).goal.reset();
        else if (const auto place = standingPlace(open_.posedMap(), pointer))
            map.agents.edit(agent_).goal = place;
        return transaction.show(std::move(map));
    }

private:
    OpenMap& open_;
    std::size_t agent_;
    bool removes_;
};

std::unique_ptr<Gesture> pressAgent(OpenMap& open, const Pointer& pointer) {
    const Map& map = open.map();
    const auto handle = handleUnder(open, pointer);
    if (pointer.secondary && handle && !handle->isGoal)
        return pressToDelete(open, "Delete Agent", {EntityKind::Agent, map.agents[handle->agent].id});
    if (pointer.secondary) {
        const auto agent = handle ? handle->agent : indexOfId(map.agents, open.selectedAgent());
        return agent ? std::make_unique<GoalEdit>(open, *agent, handle.has_value()) : nullptr;
    }
    if (handle) {
        open.select({{EntityKind::Agent, map.agents[handle->agent].id}});
        return handle->isRunning
                   ? nullptr
                   : std::make_unique<AgentDrag>(open, handle->isGoal ? "Move Goal" : "Move Agent", pointer, *handle);
    }
    const auto start = standingPlace(open.posedMap(), pointer);
    if (!start)
        return nullptr;
    const std::size_t type = open.toolSettings().newAgentType;
    const Agent agent{freeId(map, "agent", map.agents.size() + 1), typeFieldFor(map, type), *start};
    return std::make_unique<AgentDrag>(open, "Add Agent", pointer, AgentHandle{map.agents.size(), true}, agent);
}

} // namespace

const Tool agentTool{
    .id = "agent",
    .name = "Agents",
    .key = "A",
    .hint = "Drag from a new agent to its goal, or drag either. Right-click deletes one, or sets the goal.",
    .family = ToolFamily::Crowd,
    .press = pressAgent};

} // namespace waywright::editor
