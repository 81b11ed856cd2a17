#include "oracles/town.h"

#include "oracles/random_maps.h"

namespace waywright::oracle {
namespace {

constexpr int portalsPerHouse = 5;

Shape crate(std::string id, Vec2 centre, Random& random) {
    const double half = random.between(0.3, 0.6);
    return {std::move(id), Wall,
            Transform({centre, random.between(0, 90)}).apply(cornersOf({{-half, -half}, {half, half}}))};
}

Surface storey(std::string id, SurfaceKind kind, std::string parent, const Pose& pose, Random& random) {
    Surface surface{.id = std::move(id), .kind = kind, .parent = std::move(parent), .pose = pose, .cells = {10, 8}};
    for (int y = 0; y < 8; ++y)
        if (y != 3 && y != 4)
            surface.cells.set({5, y}, Wall);
    for (const Vec2 place : {Vec2{2.5, 2.2}, {2.5, 5.8}, {8, 2.2}, {8, 5.8}})
        surface.shapes.push_back(crate("table" + std::to_string(surface.shapes.size()), place, random));
    return surface;
}

void addHouse(Map& map, Vec2 corner, Random& random) {
    const std::string id = "house" + std::to_string(map.surfaces.size() / 2);
    const std::string upstairs = id + "-upstairs";
    map.surfaces.push_back(storey(id, SurfaceKind::Lot, "world", {corner}, random));
    map.surfaces.push_back(storey(upstairs, SurfaceKind::Floor, id, {{}, 0, 3}, random));
    const auto link = [&](PortalKind kind, const std::string& other, Vec2 there, Vec2 here) {
        map.portals.push_back(
            {"portal" + std::to_string(map.portals.size()), kind, {other, {there, there}}, {id, {here, here}}});
    };
    link(PortalKind::Door, "world", corner + Vec2{4, -0.5}, {4, 0.5});
    link(PortalKind::Door, "world", corner + Vec2{6.5, 8.5}, {6.5, 7.5});
    link(PortalKind::Door, "world", corner + Vec2{-0.5, 4}, {0.5, 4});
    link(PortalKind::Stairs, upstairs, {0.6, 0.6}, {0.6, 0.6});
    link(PortalKind::Stairs, upstairs, {9.4, 7.4}, {9.4, 7.4});
}

void addBlock(Map& map, Cell first, Random& random) {
    Surface& world = map.editWorld();
    for (int y = 0; y < Town::blockCells; ++y)
        for (int x = 0; x < Town::blockCells; ++x)
            if (const int fromRoad = std::min(x, y); fromRoad < 4 || std::max(x, y) == Town::blockCells - 1)
                world.cells.set({first.x + x, first.y + y}, fromRoad < 3 ? Street : Footpath);
    const Vec2 origin{static_cast<double>(first.x), static_cast<double>(first.y)};
    for (int row = 0; row < 5; ++row)
        for (int column = 0; column < 9; ++column) {
            const Vec2 place{6 + 2.9 * column + random.between(-0.5, 0.5), 17 + 2.9 * row + random.between(-0.5, 0.5)};
            world.shapes.push_back(crate("crate" + std::to_string(world.shapes.size()), origin + place, random));
        }
    addHouse(map, origin + Vec2{6, 6}, random);
    addHouse(map, origin + Vec2{19, 6}, random);
}

} // namespace

Town::Town(int blocksAcross) : blocks(blocksAcross), map(Map::blank(blocks * blockCells, blocks * blockCells)) {
    Random random(1);
    for (int y = 0; y < blocks; ++y)
        for (int x = 0; x < blocks; ++x)
            addBlock(map, {x * blockCells, y * blockCells}, random);
}

Town::House Town::house(std::size_t index) const {
    House copy{{map.surfaces[1 + 2 * index], map.surfaces[2 + 2 * index]}, {}};
    for (std::size_t portal = 0; portal < portalsPerHouse; ++portal)
        copy.portals.push_back(map.portals[portalsPerHouse * index + portal]);
    return copy;
}

Map Town::House::addedTo(Map other) const {
    std::ranges::copy(storeys, std::back_inserter(other.surfaces));
    std::ranges::copy(portals, std::back_inserter(other.portals));
    return other;
}

PathQuery Town::randomQuery(Random& random) const {
    const Box bounds = map.world().gridBounds().grown(-1);
    const Vec2 start{random.between(1, bounds.max.x), random.between(1, bounds.max.y)};
    const double reach = random.below(10) == 0 ? random.between(30, 200) : random.between(3, 30);
    const Vec2 goal = bounds.clamp(start + Transform({{}, random.between(0, 360)}).rotate({reach, 0}));
    PathQuery query{Place::inWorld(start), Place::inWorld(goal), {random.below(5) == 0 ? "cyclist" : "pedestrian"}};
    query.corridorWidth = 0;
    const Cell block = cellAt(goal, blockCells);
    const auto house = 2 * static_cast<std::size_t>(block.y * blocks + block.x) + random.below(2);
    if (random.below(5) == 0)
        query.to = {map.surfaces[1 + 2 * house + random.below(2)].id,
                    {random.between(0.5, 9.5), random.between(0.5, 7.5)}};
    if (random.below(3) == 0)
        query.lock = {map.portals[portalsPerHouse * house].id, map.portals[portalsPerHouse * house + 2].id};
    return query;
}

} // namespace waywright::oracle
