#include "oracles/random_edits.h"

#include "oracles/random_maps.h"

#include <waywright/nav/navigator.h>
#include <waywright/navmesh/world_data.h>

#include <sstream>

namespace waywright::oracle {
namespace {

template <class List>
const auto& anyOf(const List& list, Dice& dice) {
    const std::size_t high = list.size() > 256 ? dice.below(256) : 0;
    return list[(high * 256 + dice.below(256)) % list.size()];
}

/// Draws awkward polygons round one spot of a surface.
class Vandal {
public:
    Vandal(const World& world, SurfaceIndex surface, Dice& dice)
        : surface_(world.map().surfaces[surface]),
          mesh_(*world.data().baked(surface, world.data().costTable->byType[0]).mesh),
          dice_(dice), centre_{dice.between(0, mesh_.bounds.max.x), dice.between(0, mesh_.bounds.max.y)} {}

    Vec2 centre() const { return centre_; }

    Polygon polygon() {
        const Vec2 a = point();
        const Vec2 b = point();
        switch (dice_.below(surface_.shapes.empty() ? 8 : 11)) {
        case 0:
            return cornersOf(Box::around(a, b));
        case 1:
            return {a, b, b + hair()};
        case 2:
            return {a, lerp(a, b, 0.5), b};
        case 3:
            return {a, a, lerp(a, b, 1.0 / 3), b, point()};
        case 4:
            return {a, b, dice_.below(16) == 0 ? Vec2{dice_.between(-1e9, 1e9), dice_.between(-1e9, 1e9)} : point()};
        case 5:
            return {a, b, point(), point()};
        case 6:
        case 7: {
            Random random(dice_.below(256) + static_cast<std::uint64_t>(1e6 * centre_.x));
            return randomPolygon(random, centre_, 3 * surface_.cellSize, random.chance(0.5));
        }
        case 8:
            return anyOf(surface_.shapes, dice_).polygon;
        case 9:
            return Transform(Pose{hair()}).apply(anyOf(surface_.shapes, dice_).polygon);
        default:
            const Polygon& other = anyOf(surface_.shapes, dice_).polygon;
            return {other[0], other[1], other[0] + (a - centre_)};
        }
    }

private:
    Vec2 hair() {
        constexpr std::array sizes{1e-300, 1e-16, 1e-15, 1e-13, 1e-11, 1e-9, 1e-8, 6e-8, 1e-7, 1e-6, 1e-4, 0.0137193};
        const double size = anyOf(sizes, dice_);
        return Vec2{dice_.below(3) - 1.0, dice_.below(3) - 1.0} * size;
    }

    Vec2 point() {
        const double cell = surface_.cellSize;
        const Vec2 near = centre_ + Vec2{dice_.between(-2, 2), dice_.between(-2, 2)} * cell;
        const detail::Edge edge = detail::edgeAt(mesh_.locate(near), dice_.below(3));
        const Segment side = mesh_.segment(edge);
        const std::array choices{near,
                                 Vec2{std::round(near.x / cell), std::round(near.y / cell)} * cell,
                                 Vec2{std::round(2 * near.x / cell), std::round(near.y / cell) * 2} * (cell / 2),
                                 side.a,
                                 side.at(0.5),
                                 nearestPoint(side, near)};
        const Vec2 chosen = anyOf(choices, dice_);
        return (distance(chosen, centre_) < 4 * cell ? chosen : near) + (dice_.below(3) == 0 ? hair() : Vec2{});
    }

    const Surface& surface_;
    const detail::TriMesh& mesh_;
    Dice& dice_;
    Vec2 centre_;
};

Result<> editSurface(EditableWorld& world, const World& snapshot, SurfaceIndex index, Dice& dice) {
    const Surface& surface = snapshot.map().surfaces[index];
    Vandal vandal(snapshot, index, dice);
    const std::string terrain = dice.below(2) == 0 ? "wall" : anyOf(snapshot.map().terrains, dice).id;
    const int kind = dice.below(surface.shapes.empty() ? 4 : 10);
    if (kind == 0) {
        const Cell cell = cellAt(vandal.centre(), surface.cellSize);
        const CellRange cells{cell.x, cell.y, cell.x + 1 + dice.below(3), cell.y + 1 + dice.below(2)};
        return world.paint(surface.id, cells, dice.below(2) == 0 ? "ground" : terrain);
    }
    if (kind < 4) {
        const std::string id = "added" + std::to_string(dice.below(64));
        return world.addShape(surface.id, id, terrain, vandal.polygon());
    }
    const std::string& id = anyOf(surface.shapes, dice).id;
    return kind < 8 ? world.moveShape(surface.id, id, vandal.polygon()) : world.removeShape(surface.id, id);
}

Pose anyPose(const Map& map, Dice& dice) {
    const Vec2 size = map.world().gridBounds().size();
    const Vec2 at{dice.between(1, size.x - 3), dice.between(1, size.y - 3)};
    return dice.below(2) == 0 ? Pose{at, dice.between(0, 360)}
                              : Pose{{std::round(at.x), std::round(at.y)}, 90.0 * dice.below(4)};
}

/// A lot or a solid object, with a door or a seam on one side.
Result<> addOrRemoveSurface(EditableWorld& world, const World& snapshot, Dice& dice) {
    const std::string id = "shed" + std::to_string(dice.below(3));
    if (snapshot.findSurface(id))
        return world.removeSurface(id);
    const bool isLot = dice.below(3) > 0;
    const Pose pose = anyPose(snapshot.map(), dice);
    const Segment door{{0, 0.5}, {0, dice.below(2) == 0 ? 0.5 : 1.5}};
    const std::array portals{
        Portal{.id = id + "-door",
               .from = {snapshot.map().world().id, {Transform(pose).apply(door.a), Transform(pose).apply(door.b)}},
               .to = {id, door}}};
    return world.addSurface({.id = id,
                             .kind = isLot ? SurfaceKind::Lot : SurfaceKind::Object,
                             .pose = pose,
                             .cellSize = 0.5,
                             .cells = {6, 4},
                             .solid = !isLot},
                            portals);
}

Result<> editAccess(EditableWorld& world, const Map& map, Dice& dice) {
    const std::string agent = "guest" + std::to_string(dice.below(2));
    const std::string who = dice.below(2) == 0 ? agent : anyOf(map.agentTypes, dice).id;
    const std::string portal = map.portals.empty() ? "" : anyOf(map.portals, dice).id;
    switch (dice.below(8)) {
    case 0:
    case 1:
        return world.addAgent(agent, anyOf(map.agentTypes, dice).id);
    case 2:
        return world.removeAgent(agent);
    case 3:
        return world.addAgentType(
            {"made" + std::to_string(dice.below(2)),
             dice.between(0.1, 0.6),
             1,
             {anyOf(map.agentTypes, dice).modes.at(0), anyOf(map.agentTypes, dice).modes.back()}});
    case 4:
    case 5:
        return world.setLocks(portal, {who, map.agentTypes[0].id});
    default:
        return world.setKeys(who, std::vector(dice.below(4) == 0 ? 0 : 1, portal));
    }
}

} // namespace

int Dice::below(int count) {
    if (tape_.empty())
        return random_.below(count);
    const auto byte = static_cast<unsigned char>(tape_.front());
    tape_.remove_prefix(1);
    return byte % count;
}

double Dice::between(double low, double high) {
    if (tape_.empty())
        return random_.between(low, high);
    const int coarse = below(256);
    return low + (high - low) * (coarse * 256 + below(256)) / 65536;
}

Result<> editGroundAtRandom(EditableWorld& world, const World& snapshot, Dice& dice) {
    return dice.below(24) == 0 ? addOrRemoveSurface(world, snapshot, dice)
                               : editSurface(world, snapshot, snapshot.map().worldIndex(), dice);
}

Result<> editAnythingAtRandom(EditableWorld& world, const World& snapshot, Dice& dice) {
    const Map& map = snapshot.map();
    const Surface& surface = anyOf(map.surfaces, dice);
    switch (dice.below(20)) {
    case 0:
    case 1:
        return addOrRemoveSurface(world, snapshot, dice);
    case 2:
    case 3:
        return editSurface(world, snapshot, *snapshot.findSurface(surface.id), dice);
    case 4:
    case 5:
        return world.setPose(surface.id, anyPose(map, dice));
    case 6:
        if (const auto copy = world.placeCopy(snapshot, surface.id, "", anyPose(map, dice)); !copy)
            return copy.error();
        return {};
    case 7:
        if (!map.portals.empty() && dice.below(2) == 0)
            return world.removePortal(anyOf(map.portals, dice).id);
        return world.addPortal({.id = "jump" + std::to_string(dice.below(16)),
                                .kind = PortalKind::Teleport,
                                .from = {map.world().id, {anyPose(map, dice).position, {1, 1}}},
                                .to = {surface.id, {{0.5, 0.5}, {0.5, 0.5}}}});
    case 8:
    case 9:
    case 10:
        return editAccess(world, map, dice);
    case 11:
        world.settle(/*onDemand=*/dice.below(2) == 0);
        return {};
    case 12:
        return map.surfaces.size() > 5 ? world.removeSurface(surface.id) : Result<>();
    default:
        return editSurface(world, snapshot, map.worldIndex(), dice);
    }
}

std::string answersOf(const World& world, std::uint64_t seed, int queries) {
    const Map& map = world.map();
    Dice dice(seed);
    const auto anywhere = [&] {
        const Surface& surface = dice.below(4) == 0 ? anyOf(map.surfaces, dice) : map.world();
        const Vec2 at{dice.between(0, surface.gridBounds().max.x), dice.between(0, surface.gridBounds().max.y)};
        // A point on an edge shows where point location started.
        return Place{surface.id, dice.below(3) == 0 ? Vec2{std::floor(at.x), std::floor(at.y)} : at};
    };
    Navigator navigator;
    Path path;
    std::ostringstream text;
    text << std::hexfloat;
    for (int count = 0; count < queries; ++count) {
        PathQuery query{.from = anywhere(),
                        .to = anywhere(),
                        .who = {dice.below(2) == 0 ? "" : anyOf(map.agentTypes, dice).id},
                        .mode = static_cast<PathMode>(dice.below(4)),
                        .snap = 2,
                        .budget = 200};
        if (!map.runtimeAgents.empty() && dice.below(4) == 0)
            query.who.agent = anyOf(map.runtimeAgents, dice).id;
        if (dice.below(4) == 0)
            query.who.radius = dice.below(3) * 0.35;
        if (dice.below(8) == 0)
            query.who.costs = {{anyOf(map.terrains, dice).id, infinity}};
        if (const Result<> result = navigator.findPath(world, query, path); !result) {
            text << result.error().message() << '\n';
            continue;
        }
        const detail::WorldData& data = world.data();
        text
            << data.baked(*world.findSurface(query.from.surface), data.costTable->byType[0]).mesh->locate(query.from.at)
            << ' ' << nameOf(path.status) << ' ' << path.cost << ' ' << path.steps;
        for (const Leg& leg : path.legs)
            for (const std::vector<Vec2>* line : {&leg.points, &leg.left, &leg.right})
                for (const Vec2 point : *line)
                    text << ' ' << point.x << ',' << point.y;
        text << ' ' << (path.status == PathStatus::Partial ? path.reason.message : "") << '\n';
    }
    return text.str();
}

std::string trianglesOf(const World& world) {
    std::string text;
    for (SurfaceIndex surface = 0; surface < world.map().surfaces.size(); ++surface)
        for (const detail::AreaCosts& areaCosts : world.data().costTable->byType) {
            const detail::BakedSurface& baked = world.data().baked(surface, areaCosts);
            std::uint64_t sum = 0;
            const auto add = [&](std::uint64_t value) { sum = Random(sum + value).next(); };
            for (const detail::TriMesh* mesh :
                 {static_cast<const detail::TriMesh*>(baked.mesh.get()), baked.terrainMesh.get()})
                for (detail::TriangleId id = 0; mesh && id < mesh->triangles.size(); ++id) {
                    const detail::Triangle& triangle = mesh->triangles[id];
                    for (const unsigned field : {triangle.areaType, triangle.open, triangle.level, triangle.links})
                        add(field);
                    add(triangle.node);
                    for (std::size_t side = 0; side < 3 && triangle.corners[0] != detail::none; ++side) {
                        add(std::uint64_t{triangle.corners[side]} << 32U | triangle.twins[side]);
                        add(std::bit_cast<std::uint64_t>(mesh->vertices[triangle.corners[side]].x));
                        add(std::bit_cast<std::uint64_t>(mesh->vertices[triangle.corners[side]].y));
                    }
                }
            text += std::to_string(sum) + ' ';
        }
    return text;
}

} // namespace waywright::oracle
