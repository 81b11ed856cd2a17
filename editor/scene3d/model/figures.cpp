#include "scene3d/model/figures.h"

namespace waywright::editor {
namespace {

/// A vertex colour with zero alpha, which the shader replaces by the instance's colour.
constexpr Color tinted{};
constexpr Color timber = rgb(0x9a6b3f);

void addLimb(Mesh& mesh, const Volume& box, double swing, Color color) {
    const std::size_t first = mesh.vertices.size();
    mesh.addBox(box, color);
    for (Vertex& vertex : std::span(mesh.vertices).subspan(first))
        vertex.effect = static_cast<float>(swing * (box.high - vertex.at().z) / (box.high - box.low));
}

/// Adds a box that runs along a segment, between two heights.
void addBeam(Mesh& mesh, const Segment& along, double width, double low, double high, Color color) {
    const Vec2 side = perpendicular(normalized(along.b - along.a)) * (width / 2);
    const auto ring = [&](double z) {
        return std::array{raised(along.a - side, z), raised(along.b - side, z), raised(along.b + side, z),
                          raised(along.a + side, z)};
    };
    mesh.addHull(ring(low), ring(high), color);
}

void addDoor(Mesh& mesh, const Segment& sill, double floor, double unit, Color color) {
    const Vec2 post = normalized(sill.b - sill.a) * (0.12 * unit);
    addBeam(mesh, {sill.a - post, sill.a}, 0.3 * unit, floor, floor + 2.1 * unit, color);
    addBeam(mesh, {sill.b, sill.b + post}, 0.3 * unit, floor, floor + 2.1 * unit, color);
    addBeam(mesh, {sill.a - post, sill.b + post}, 0.3 * unit, floor + 2.1 * unit, floor + 2.3 * unit, color);
}

/// Adds a straight flight of stairs, or a spiral if the ends are less than a metre apart horizontally.
void addStairs(Mesh& mesh, Vec3 from, Vec3 to, double unit) {
    constexpr int steps = 12;
    const bool winds = distance(from.xy(), to.xy()) < unit;
    for (int step = 0; step < steps; ++step) {
        const Vec3 near = lerp(from, to, 1.0 * step / steps);
        const Vec3 far = lerp(from, to, (step + 1.0) / steps);
        const Segment tread{near.xy(), winds ? near.xy() + directionOf(360.0 * step / steps) * (0.9 * unit) : far.xy()};
        const double top = std::max(near.z, far.z);
        addBeam(mesh, tread, (winds ? 0.4 : 1) * unit, top - 0.15 * unit, top, timber);
    }
}

void addPortal(Mesh& mesh, const Landscape& landscape, const Portal& portal) {
    const Location from = landscape.locate({portal.from.surface, portal.from.span.at(0.5)});
    const Location to = landscape.locate({portal.to.surface, portal.to.span.at(0.5)});
    if (!landscape.isShown(from.surface) && !landscape.isShown(to.surface))
        return;
    const double unit = landscape.unit();
    const Vec3 start = landscape.groundAt(from);
    const Vec3 end = landscape.groundAt(to);
    if (portal.kind == PortalKind::Stairs) {
        addStairs(mesh, start, end, unit);
    } else if (portal.kind == PortalKind::Teleport) {
        for (const auto& [pad, surface] : {std::pair(start, from.surface), {end, to.surface}})
            if (landscape.isShown(surface))
                mesh.addTurned(pad,
                               std::array{Ring{0.7 * unit, 0}, Ring{0.6 * unit, 0.12 * unit}, Ring{0, 0.12 * unit}}, 16,
                               colors::purple, false);
    } else if (portal.kind == PortalKind::Door && landscape.isShown(from.surface) && landscape.isShown(to.surface)) {
        const Transform toWorld = landscape.toWorld(from.surface);
        Segment sill{toWorld.apply(portal.from.span.a), toWorld.apply(portal.from.span.b)};
        if (portal.from.isPoint()) {
            // A door given as a point is aligned with the nearest border edge of the inner surface.
            const SurfaceIndex inner =
                landscape.posedMap().placed(from.surface).depth > landscape.posedMap().placed(to.surface).depth
                    ? from.surface
                    : to.surface;
            const Polygon border = landscape.toWorld(inner).apply(landscape.posedMap().map().surfaces[inner].border());
            Segment wall = edgeOf(border, 0);
            for (std::size_t corner = 1; corner < border.size(); ++corner)
                wall =
                    distance(edgeOf(border, corner), sill.a) < distance(wall, sill.a) ? edgeOf(border, corner) : wall;
            const Vec2 middle = lerp(start.xy(), end.xy(), 0.5);
            const Vec2 half = normalized(wall.b - wall.a) * (portal.width.value_or(1.2 * unit) / 2);
            sill = {middle - half, middle + half};
        }
        addDoor(mesh, sill, start.z, unit, portal.lockedFor.empty() ? timber : colors::vermilion);
    }
}

} // namespace

Mesh modelOf(Build build) {
    Mesh mesh;
    if (build == Build::Vehicle) {
        mesh.addBox({{{-1.3, -0.7}, {1.3, 0.7}}, 0.15, 0.85}, tinted);
        mesh.addBox({{{-0.9, -0.6}, {0.4, 0.6}}, 0.85, 1.4}, rgb(0xdde6ee));
    } else if (build == Build::PlainPerson) {
        mesh.addTurned({}, std::array{Ring{1, 0}, Ring{0, 5.5}}, 4, tinted, false);
    } else {
        mesh.addTurned({}, std::array{Ring{0.62, 2.3}, Ring{0.8, 4.1}, Ring{0.25, 4.55}}, 8, tinted, true);
        mesh.addBall({0, 0, 5.1}, 0.62, 8, rgb(0xe9c9a6), true);
        mesh.addBox({{{0.2, -0.42}, {0.85, 0.42}}, 5.2, 5.4}, colors::ink);
        for (const double side : {-1, 1}) {
            addLimb(mesh, {Box::around({-0.24, side * 0.06}, {0.24, side * 0.52}), 0, 2.4}, -side, rgb(0x39414f));
            addLimb(mesh, {Box::around({-0.17, side * 0.75}, {0.17, side * 1.05}), 2.3, 4.1}, 0.7 * side, tinted);
        }
    }
    return mesh;
}

Vec3 footOf(const Landscape& landscape, const CrowdAgent& agent) {
    const Vec3 foot = landscape.footingAt(agent.location);
    return agent.passage && agent.passage->exit.surface < landscape.posedMap().map().surfaces.size()
               ? lerp(foot, landscape.footingAt(agent.passage->exit), agent.passage->progress)
               : foot;
}

Figures figuresOf(const Landscape& landscape, const draw::CrowdFrame* run) {
    constexpr std::size_t mostWithLimbs = 1000;
    const Map& map = landscape.posedMap().map();
    const Build person =
        (run ? run->agents.size() : map.agents.size()) > mostWithLimbs ? Build::PlainPerson : Build::Person;
    Figures figures;
    const auto add = [&](std::size_t index, const std::string& typeId, Vec3 foot, Vec2 heading, double walked) {
        const AgentType& type = map.agentTypes[indexOfId(map.agentTypes, typeId).value_or(0)];
        const bool isVehicle = !type.modes.empty() && (type.modes.front() == "drive" || type.modes.front() == "sail");
        figures[static_cast<std::size_t>(isVehicle ? Build::Vehicle : person)].push_back(
            {toFloats(foot),
             static_cast<float>(type.radius),
             {static_cast<float>(heading.x), static_cast<float>(heading.y)},
             static_cast<float>(std::sin(1.4 * walked / type.radius)),
             draw::agentColor(index)});
    };
    for (std::size_t index = 0; run && index < run->agents.size(); ++index)
        // The run may lag behind an edit, so its surface index may be out of range.
        if (const CrowdAgent& agent = run->agents[index];
            agent.location.surface < map.surfaces.size() && landscape.isShown(agent.location.surface)) {
            const Vec2 heading = landscape.toWorld(agent.location.surface).rotate(agent.heading);
            // The grid solvers add a step's length only when it ends, so the stride follows the offset in the cell.
            const double walked =
                run->isOnGrid ? distance(agent.location.at, centreOf(cellAt(agent.location.at, map.world().cellSize),
                                                                     map.world().cellSize)) *
                                    4.5 * agent.radius / map.world().cellSize
                : agent.state == AgentState::Moving ? agent.effort.length
                                                    : 0;
            add(agent.serial, agent.type, footOf(landscape, agent), heading, walked);
        }
    for (std::size_t index = 0; !run && index < map.agents.size(); ++index)
        if (const Agent& agent = map.agents[index]; landscape.isShown(landscape.locate(agent.start).surface)) {
            const Vec2 ahead =
                agent.goal
                    ? normalized(landscape.posedMap().toWorld(*agent.goal) - landscape.posedMap().toWorld(agent.start))
                    : Vec2{};
            add(index, agent.type, landscape.footingAt(landscape.locate(agent.start)),
                ahead == Vec2{} ? Vec2{0, 1} : ahead, 0);
        }
    return figures;
}

Mesh fixturesOf(const Landscape& landscape, const draw::CrowdFrame* run) {
    const Map& map = landscape.posedMap().map();
    Mesh mesh;
    for (const Portal& portal : map.portals)
        addPortal(mesh, landscape, portal);
    const auto addObstacle = [&](const Location& location, double radius, bool isHard) {
        const double height = (isHard ? 1 : 1.7) * landscape.unit();
        if (location.surface < map.surfaces.size() && landscape.isShown(location.surface))
            mesh.addTurned(landscape.footingAt(location),
                           std::array{Ring{radius, 0}, Ring{isHard ? radius : 0, height}, Ring{0, height}}, 12,
                           isHard ? timber : colors::yellow, false);
    };
    if (run)
        for (const CrowdObstacle& obstacle : run->obstacles)
            addObstacle(obstacle.location, obstacle.radius, obstacle.isHard());
    else
        for (const Obstacle& obstacle : map.obstacles)
            addObstacle(landscape.locate(obstacle.place), obstacle.radius, obstacle.kind == ObstacleKind::Hard);
    return mesh;
}

} // namespace waywright::editor
