#include "scene3d/model/agents_and_props.h"

#include <waywright/draw/goals.h>

namespace waywright::editor {
namespace {

/// A vertex colour with zero alpha, which the shader replaces by the instance's colour.
constexpr Color instanceColor{};
constexpr Color woodColor = rgb(0x9a6b3f);

void addLimb(Mesh& mesh, const BoundingVolume& box, double swing, Color color) {
    const std::size_t first = mesh.vertices.size();
    mesh.addBox(box, color);
    for (Vertex& vertex : std::span(mesh.vertices).subspan(first))
        vertex.effect = static_cast<float>(swing * (box.high - vertex.at().z) / (box.high - box.low));
}

/// Adds a box that runs along a segment, between two heights.
void addBeam(Mesh& mesh, const Segment& along, double width, double low, double high, Color color) {
    const Vec2 side = perpendicular(normalized(along.b - along.a)) * (width / 2);
    const auto ring = [&](double z) {
        return std::array{withHeight(along.a - side, z), withHeight(along.b - side, z), withHeight(along.b + side, z),
                          withHeight(along.a + side, z)};
    };
    mesh.addPrism(ring(low), ring(high), color);
}

void addDoor(Mesh& mesh, const Segment& sill, double floor, double metre, Color color) {
    const Vec2 post = normalized(sill.b - sill.a) * (0.12 * metre);
    addBeam(mesh, {sill.a - post, sill.a}, 0.3 * metre, floor, floor + 2.1 * metre, color);
    addBeam(mesh, {sill.b, sill.b + post}, 0.3 * metre, floor, floor + 2.1 * metre, color);
    addBeam(mesh, {sill.a - post, sill.b + post}, 0.3 * metre, floor + 2.1 * metre, floor + 2.3 * metre, color);
}

/// Adds a straight flight of stairs, or a spiral if the ends are less than a metre apart horizontally.
void addStairs(Mesh& mesh, Vec3 from, Vec3 to, double metre) {
    constexpr int steps = 12;
    const bool isSpiral = distance(from.xy(), to.xy()) < metre;
    for (int step = 0; step < steps; ++step) {
        const Vec3 stepStart = lerp(from, to, 1.0 * step / steps);
        const Vec3 stepEnd = lerp(from, to, (step + 1.0) / steps);
        const Segment tread{stepStart.xy(), isSpiral
                                                ? stepStart.xy() + directionOf(360.0 * step / steps) * (0.9 * metre)
                                                : stepEnd.xy()};
        const double top = std::max(stepStart.z, stepEnd.z);
        addBeam(mesh, tread, (isSpiral ? 0.4 : 1) * metre, top - 0.15 * metre, top, woodColor);
    }
}

void addPortal(Mesh& mesh, const SceneModel& sceneModel, const Portal& portal) {
    const Location from = sceneModel.locate({portal.from.surface, portal.from.span.at(0.5)});
    const Location to = sceneModel.locate({portal.to.surface, portal.to.span.at(0.5)});
    if (!sceneModel.isShown(from.surface) && !sceneModel.isShown(to.surface))
        return;
    const double metre = sceneModel.metre();
    const Vec3 start = sceneModel.groundAt(from);
    const Vec3 end = sceneModel.groundAt(to);
    if (portal.kind == PortalKind::Stairs) {
        addStairs(mesh, start, end, metre);
    } else if (portal.kind == PortalKind::Teleport) {
        for (const auto& [pad, surface] : {std::pair(start, from.surface), {end, to.surface}})
            if (sceneModel.isShown(surface))
                mesh.addRevolved(pad,
                                 std::array{ProfileRing{0.7 * metre, 0}, ProfileRing{0.6 * metre, 0.12 * metre},
                                            ProfileRing{0, 0.12 * metre}},
                                 16, colors::purple, false);
    } else if (portal.kind == PortalKind::Door && sceneModel.isShown(from.surface) && sceneModel.isShown(to.surface)) {
        const Transform toWorld = sceneModel.toWorld(from.surface);
        Segment sill{toWorld.apply(portal.from.span.a), toWorld.apply(portal.from.span.b)};
        if (portal.from.isPoint()) {
            // A door given as a point is aligned with the nearest border edge of the inner surface.
            const SurfaceIndex inner =
                sceneModel.posedMap().placed(from.surface).depth > sceneModel.posedMap().placed(to.surface).depth
                    ? from.surface
                    : to.surface;
            const Polygon border =
                sceneModel.toWorld(inner).apply(sceneModel.posedMap().map().surfaces[inner].border());
            Segment wall = edgeOf(border, 0);
            for (std::size_t corner = 1; corner < border.size(); ++corner)
                wall =
                    distance(edgeOf(border, corner), sill.a) < distance(wall, sill.a) ? edgeOf(border, corner) : wall;
            const Vec2 middle = lerp(start.xy(), end.xy(), 0.5);
            const Vec2 half = normalized(wall.b - wall.a) * (portal.width.value_or(1.2 * metre) / 2);
            sill = {middle - half, middle + half};
        }
        addDoor(mesh, sill, start.z, metre, portal.lockedFor.empty() ? woodColor : colors::vermilion);
    }
}

} // namespace

Mesh agentMeshOf(AgentModel model) {
    Mesh mesh;
    if (model == AgentModel::Vehicle) {
        mesh.addBox({{{-1.3, -0.7}, {1.3, 0.7}}, 0.15, 0.85}, instanceColor);
        mesh.addBox({{{-0.9, -0.6}, {0.4, 0.6}}, 0.85, 1.4}, rgb(0xdde6ee));
    } else if (model == AgentModel::PlainPerson) {
        mesh.addRevolved({}, std::array{ProfileRing{1, 0}, ProfileRing{0, 5.5}}, 4, instanceColor, false);
    } else {
        mesh.addRevolved({}, std::array{ProfileRing{0.62, 2.3}, ProfileRing{0.8, 4.1}, ProfileRing{0.25, 4.55}}, 8,
                         instanceColor, true);
        mesh.addSphere({0, 0, 5.1}, 0.62, 8, rgb(0xe9c9a6), true);
        mesh.addBox({{{0.2, -0.42}, {0.85, 0.42}}, 5.2, 5.4}, colors::ink);
        for (const double side : {-1, 1}) {
            addLimb(mesh, {Box::around({-0.24, side * 0.06}, {0.24, side * 0.52}), 0, 2.4}, -side, rgb(0x39414f));
            addLimb(mesh, {Box::around({-0.17, side * 0.75}, {0.17, side * 1.05}), 2.3, 4.1}, 0.7 * side,
                    instanceColor);
        }
    }
    return mesh;
}

Vec3 feetOf(const SceneModel& sceneModel, const CrowdAgent& agent) {
    const Vec3 foot = sceneModel.standingPointAt(agent.location);
    return agent.passage && agent.passage->exit.surface < sceneModel.posedMap().map().surfaces.size()
               ? lerp(foot, sceneModel.standingPointAt(agent.passage->exit), agent.passage->progress)
               : foot;
}

AgentInstances agentInstancesOf(const SceneModel& sceneModel, const draw::CrowdFrame* run) {
    constexpr std::size_t maxAgentsWithLimbs = 1000;
    const Map& map = sceneModel.posedMap().map();
    const AgentModel person = (run ? run->agents.size() : map.agents.size()) > maxAgentsWithLimbs
                                  ? AgentModel::PlainPerson
                                  : AgentModel::Person;
    AgentInstances instances;
    const auto add = [&](std::size_t index, const std::string& typeId, Vec3 foot, Vec2 heading, double walked) {
        const AgentType& type = map.agentTypes[indexOfId(map.agentTypes, typeId).value_or(0)];
        const bool isVehicle = !type.modes.empty() && (type.modes.front() == "drive" || type.modes.front() == "sail");
        instances[static_cast<std::size_t>(isVehicle ? AgentModel::Vehicle : person)].push_back(
            {toQVector(foot),
             static_cast<float>(type.radius),
             {static_cast<float>(heading.x), static_cast<float>(heading.y)},
             static_cast<float>(std::sin(1.4 * walked / type.radius)),
             draw::agentColor(index)});
    };
    for (std::size_t index = 0; run && index < run->agents.size(); ++index)
        // The run may lag behind an edit, so its surface index may be out of range.
        if (const CrowdAgent& agent = run->agents[index];
            agent.location.surface < map.surfaces.size() && sceneModel.isShown(agent.location.surface)) {
            const Vec2 heading = sceneModel.toWorld(agent.location.surface).rotate(agent.heading);
            // The grid solvers add a step's length only when it ends, so the stride follows the offset in the cell.
            const double walked =
                run->isOnGrid ? distance(agent.location.at, centreOf(cellAt(agent.location.at, map.world().cellSize),
                                                                     map.world().cellSize)) *
                                    4.5 * agent.radius / map.world().cellSize
                : agent.state == AgentState::Moving ? agent.effort.length
                                                    : 0;
            add(agent.serial, agent.type, feetOf(sceneModel, agent), heading, walked);
        }
    draw::GoalFinder goals(sceneModel.posedMap());
    for (std::size_t index = 0; !run && index < map.agents.size(); ++index)
        if (const Agent& agent = map.agents[index]; sceneModel.isShown(sceneModel.locate(agent.start).surface)) {
            const auto goal = goals.goalOf(agent);
            const Vec2 ahead = goal ? normalized(*goal - sceneModel.posedMap().toWorld(agent.start)) : Vec2{};
            add(index, agent.type, sceneModel.standingPointAt(sceneModel.locate(agent.start)),
                ahead == Vec2{} ? Vec2{0, 1} : ahead, 0);
        }
    return instances;
}

Mesh propsOf(const SceneModel& sceneModel, const draw::CrowdFrame* run) {
    const Map& map = sceneModel.posedMap().map();
    Mesh mesh;
    for (const Portal& portal : map.portals)
        addPortal(mesh, sceneModel, portal);
    const auto addObstacle = [&](const Location& location, double radius, bool isHard) {
        const double height = (isHard ? 1 : 1.7) * sceneModel.metre();
        if (location.surface < map.surfaces.size() && sceneModel.isShown(location.surface))
            mesh.addRevolved(
                sceneModel.standingPointAt(location),
                std::array{ProfileRing{radius, 0}, ProfileRing{isHard ? radius : 0, height}, ProfileRing{0, height}},
                12, isHard ? woodColor : colors::yellow, false);
    };
    if (run)
        for (const CrowdObstacle& obstacle : run->obstacles)
            addObstacle(obstacle.location, obstacle.radius, obstacle.isHard());
    else
        for (const Obstacle& obstacle : map.obstacles)
            addObstacle(sceneModel.locate(obstacle.place), obstacle.radius, obstacle.kind == ObstacleKind::Hard);
    return mesh;
}

} // namespace waywright::editor
