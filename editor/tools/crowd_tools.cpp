#include "document/pick_shape.h"
#include "edits/agents.h"
#include "tools/point_gesture.h"
#include "tools/selection_commands.h"
#include "tools/snapping.h"

#include <waywright/draw/fixtures.h>
#include <waywright/draw/goals.h>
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
    const auto isPickable = [&](const Agent& agent) {
        const EntityRef entity{EntityKind::Agent, agent.id};
        return !open.selection().hidden.contains(entity) && !open.selection().locked.contains(entity);
    };
    const auto consider = [&](const AgentHandle& handle, Vec2 at) {
        const double away = distance(at, pointer.at);
        if (away < nearest && isPickable(map.agents[handle.agent]) &&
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
        if (const Place* goal = draw::goalPointOf(map.agents[index]); goal && posedMap.isExposed(*goal))
            consider({index, true}, posedMap.toWorld(*goal));
    return best;
}

/// Drags an agent or its goal. If `added` is given, it adds that agent and drags out its goal.
std::unique_ptr<Gesture> dragAgent(OpenMap& open, const char* name, Vec2 pressed, AgentHandle handle,
                                   const std::optional<Agent>& added = {}) {
    const auto update = [=, &open, isDragged = false](Transaction& transaction, const Pointer& pointer) mutable {
        // A click that only selects must not snap an agent to its cell.
        isDragged = isDragged || hasDragged(pointer, pressed);
        const auto place = standingPlace(open.posedMap(), pointer);
        if (!place)
            return Result<>();
        Map map = transaction.before();
        if (added)
            map.agents.push_back(*added);
        if (isDragged && !handle.isGoal)
            map.agents.edit(handle.agent).start = *place;
        else if (isDragged && !(added && added->start == *place))
            setGoal(map.agents.edit(handle.agent), place);
        Result<> shown = transaction.show(std::move(map));
        if (added)
            open.select({{EntityKind::Agent, added->id}});
        return shown;
    };
    return std::make_unique<EditDrag>(open, name, update);
}

/// Removes an agent's goal, or sets it to the pointer's position.
std::unique_ptr<Gesture> editGoal(OpenMap& open, std::size_t agent, bool removes) {
    const auto update = [&open, agent, removes](Transaction& transaction, const Pointer& pointer) {
        Map map = transaction.before();
        if (removes)
            setGoal(map.agents.edit(agent), std::nullopt);
        else if (const auto place = standingPlace(open.posedMap(), pointer))
            setGoal(map.agents.edit(agent), place);
        return transaction.show(std::move(map));
    };
    return std::make_unique<EditDrag>(open, removes ? "Delete Goal" : "Set Goal", update);
}

std::unique_ptr<Gesture> pressAgent(OpenMap& open, const Pointer& pointer) {
    const Map& map = open.map();
    const auto handle = handleUnder(open, pointer);
    if (pointer.secondary && handle && !handle->isGoal)
        return pressToDelete(open, "Delete Agent", {EntityKind::Agent, map.agents[handle->agent].id});
    if (pointer.secondary) {
        const auto agent = handle ? handle->agent : indexOfId(map.agents, open.selectedAgent());
        return agent ? editGoal(open, *agent, handle.has_value()) : nullptr;
    }
    if (handle) {
        open.select({{EntityKind::Agent, map.agents[handle->agent].id}});
        return handle->isRunning ? nullptr
                                 : dragAgent(open, handle->isGoal ? "Move Goal" : "Move Agent", pointer.at, *handle);
    }
    const auto start = standingPlace(open.posedMap(), pointer);
    if (!start)
        return nullptr;
    const std::size_t type = open.toolSettings().newAgentType;
    const Agent agent{freeId(map, "agent", map.agents.size() + 1), typeFieldFor(map, type), *start};
    return dragAgent(open, "Add Agent", pointer.at, {map.agents.size(), true}, agent);
}

using Points = PointGesture::Points;

/// Drags out a box, and scatters agents in it or, with the secondary button, puts the selected agents' goals in it.
class AreaDrag : public PreviewedGesture {
public:
    AreaDrag(OpenMap& openMap, const Pointer& pointer)
        : PreviewedGesture(openMap, pointer.secondary ? "Set Goals" : "Scatter Agents"), pressed_(pointer),
          entities_(openMap.selection().chosen) {}

    Result<> update(const Pointer& pointer) override {
        box_ = Box::around(pressed_.at, pointer.at);
        if (pressed_.secondary)
            return show(assignGoals(posedMap, entities_, box_));
        return show(scatterAgents(posedMap, box_, open.toolSettings().newAgentType, open.toolSettings().scatterCount));
    }

    void draw(draw::DrawList& list, const Pointer&) const override { drawGuide(list, cornersOf(box_), true); }

private:
    Pointer pressed_;
    EntityRefs entities_;
    Box box_;
};

std::unique_ptr<Gesture> pressScatter(OpenMap& open, const Pointer& pointer) {
    return std::make_unique<AreaDrag>(open, pointer);
}

std::function<Vec2(const Pointer&)> snappingToCells(const OpenMap& open) {
    return [&open](const Pointer& pointer) {
        const auto place = standingPlace(open.posedMap(), pointer);
        return place ? open.posedMap().toWorld(*place) : pointer.at;
    };
}

bool isActor(const EntityRef& entity) {
    return entity.kind == EntityKind::Agent || entity.kind == EntityKind::Spawner ||
           entity.kind == EntityKind::Obstacle;
}

std::unique_ptr<Gesture> pressPatrol(OpenMap& open, const Pointer& pointer) {
    std::optional<EntityRef> under;
    forEachPickShape(open.posedMap(), [&](const PickShape& pickShape) {
        if (isActor(pickShape.entity) && pickShape.exposed && pickShape.distanceTo(pointer.at) <= 5 * pointer.pixel)
            under = pickShape.entity;
    });
    const EntityRefs entities = open.selection().chosen;
    if (under && !entities.contains(*under))
        open.select({*under});
    if (pointer.secondary || entities != open.selection().chosen || std::ranges::none_of(entities, isActor))
        return nullptr;
    // Each stop stays on the storey that was visible when it was clicked.
    const auto make = [&open, entities, stops = std::vector<Place>()](const draw::PosedMap& posedMap,
                                                                      const Points& points) mutable {
        stops.resize(std::min(stops.size(), points.at.size()));
        while (!stops.empty() && distance(posedMap.toWorld(stops.back()), points.at[stops.size() - 1]) > 1e-6)
            stops.pop_back();
        while (stops.size() < points.at.size()) {
            stops.push_back(open.posedMap().placeAt(points.at[stops.size()]));
            stops.back().at = tidy(stops.back().at);
        }
        return EditResult{setStops(posedMap, entities, open.toolSettings().newBehaviour, stops)};
    };
    return std::make_unique<PointGesture>(
        open, pointer,
        PointGesture::Style{
            .name = "Set Patrol", .make = make, .minPoints = 1, .endsOnDrag = false, .snap = snappingToCells(open)});
}

void previewPatrol(draw::DrawList& list, const OpenMap& open, const Pointer& pointer) {
    if (std::ranges::none_of(open.selection().chosen, isActor))
        drawHint(list, pointer.at, "Click an agent, a spawner or an obstacle first");
}

std::unique_ptr<Gesture> pressSpawner(OpenMap& open, const Pointer& pointer) {
    const auto start = standingPlace(open.posedMap(), pointer);
    if (pointer.secondary || !start)
        return nullptr;
    const auto make = [&open, from = *start](const draw::PosedMap& posedMap, const Points& points) {
        const std::size_t type = open.toolSettings().newAgentType;
        EditResult edited{posedMap.map()};
        edited.map.spawners.push_back({freeId(posedMap.map(), "spawner"), typeFieldFor(posedMap.map(), type), from,
                                       open.posedMap().placeAt(points.at.back())});
        edited.made = {{EntityKind::Spawner, edited.map.spawners.back().id}};
        return edited;
    };
    return std::make_unique<PointGesture>(
        open, pointer,
        PointGesture::Style{.name = "Add Spawner", .make = make, .maxPoints = 2, .snap = snappingToCells(open)});
}

std::optional<std::size_t> obstacleUnder(const OpenMap& open, const Pointer& pointer) {
    const draw::CrowdFrame* frame = open.playback().runningFrame();
    std::optional<std::size_t> best;
    double nearest = infinity;
    for (std::size_t index = 0; index < open.map().obstacles.size(); ++index) {
        const Obstacle& obstacle = open.map().obstacles[index];
        Vec2 at = open.posedMap().toWorld(obstacle.place);
        if (const auto running = frame ? indexOfId(frame->obstacles, obstacle.id) : std::nullopt)
            at = draw::visiblePosition(open.posedMap(), frame->obstacles[*running].location).value_or(at);
        const double away = distance(at, pointer.at);
        if (open.posedMap().isExposed(obstacle.place) && away < nearest &&
            away <= std::max(obstacle.radius, grabPixels * pointer.pixel)) {
            nearest = away;
            best = index;
        }
    }
    return best;
}

/// Drags an obstacle of the map `start`, which already includes the obstacle if it is new.
/// `grip` is the offset from the obstacle's centre to the pointer.
std::unique_ptr<Gesture> dragObstacle(OpenMap& open, const char* name, const Map& start, std::size_t index, Vec2 grip) {
    return std::make_unique<EditDrag>(open, name, [=, &open](Transaction& transaction, const Pointer& pointer) {
        if (!open.posedMap().pick(pointer.at - grip))
            return Result<>();
        Map map = start;
        Obstacle& obstacle = map.obstacles.edit(index);
        Place place = open.posedMap().placeAt(pointer.at - grip);
        if (place.surface == obstacle.place.surface && distance(place.at, obstacle.place.at) < 1e-6 &&
            start == transaction.before())
            return transaction.show(std::move(map));
        place.at = Vec2{std::round(place.at.x * 100), std::round(place.at.y * 100)} / 100;
        // Its route is in the coordinates of the surface that it leaves.
        if (place.surface != obstacle.place.surface)
            obstacle.route.clear();
        obstacle.place = place;
        return transaction.show(std::move(map));
    });
}

std::unique_ptr<Gesture> pressObstacle(OpenMap& open, const Pointer& pointer) {
    Map map = open.map();
    if (const auto index = obstacleUnder(open, pointer)) {
        if (pointer.secondary)
            return pressToDelete(open, "Delete Obstacle", {EntityKind::Obstacle, map.obstacles[*index].id});
        const Obstacle& obstacle = map.obstacles[*index];
        const bool hasTravelled = open.playback().started() && !obstacle.route.empty();
        const Vec2 grip = hasTravelled ? Vec2{} : pointer.at - open.posedMap().toWorld(obstacle.place);
        return dragObstacle(open, "Move Obstacle", map, *index, grip);
    }
    if (const Portal* portal = draw::portalNear(open.posedMap(), pointer.at, grabPixels * pointer.pixel)) {
        open.playback().toggleLock(portal->id);
        return nullptr;
    }
    if (pointer.secondary || !open.posedMap().pick(pointer.at))
        return nullptr;
    const ToolSettings& settings = open.toolSettings();
    map.obstacles.push_back({.id = freeId(map, settings.newObstacleKind == ObstacleKind::Soft ? "player" : "crate"),
                             .kind = settings.newObstacleKind,
                             .place = open.posedMap().placeAt(pointer.at),
                             .radius = settings.newObstacleRadius});
    return dragObstacle(open, "Add Obstacle", map, map.obstacles.size() - 1, Vec2{});
}

} // namespace

const Tool agentTool{
    .id = "agent",
    .name = "Agents",
    .key = "A",
    .hint = "Drag from a new agent to its goal, or drag either. Right-click deletes one, or sets the goal.",
    .family = ToolFamily::Crowd,
    .press = pressAgent};

const Tool scatterTool{.id = "scatter",
                       .name = "Scatter Agents",
                       .key = "Shift+A",
                       .hint =
                           "Drag an area to fill with agents. Right-drag the area that the selected ones should go to.",
                       .family = ToolFamily::Crowd,
                       .press = pressScatter};
const Tool patrolTool{
    .id = "patrol",
    .name = "Patrol",
    .key = "V",
    .hint = "Click the stops of the selected agents or obstacles. Enter or a double click ends the round.",
    .family = ToolFamily::Town,
    .press = pressPatrol,
    .preview = previewPatrol};
const Tool spawnerTool{.id = "spawner",
                       .name = "Spawner",
                       .key = "I",
                       .hint = "Drag from where agents appear to where they leave.",
                       .family = ToolFamily::Town,
                       .press = pressSpawner};

const Tool obstacleTool{.id = "obstacle",
                        .name = "Obstacles",
                        .key = "O",
                        .hint = "Click to place a player or a crate, and drag it, during a run too. Right-click "
                                "deletes it. Click a door to lock it.",
                        .family = ToolFamily::Crowd,
                        .press = pressObstacle};

} // namespace waywright::editor
