#include "edits/agents.h"

#include "document/point_info.h"

#include <waywright/base/random.h>
#include <waywright/draw/goals.h>
#include <waywright/map/slopes.h>

namespace waywright::editor {
namespace {

bool isNearCliff(const Map& map, const Location& location, double reach) {
    const Surface& surface = map.surfaces[location.surface];
    const HeightField ground(surface, map.maxSlope);
    const Cell first = ground.cellUnder(location.at - Vec2{reach, reach});
    const Cell last = ground.cellUnder(location.at + Vec2{reach, reach});
    bool isNear = false;
    ground.forEachCliff({first.x, first.y, last.x + 1, last.y + 1}, [&](Cell cell, unsigned side) {
        isNear = isNear || distance(edgeOfCell(cell, side, surface.cellSize), location.at) < reach;
    });
    return isNear;
}

bool canStand(const draw::PosedMap& posedMap, Vec2 point, const AgentType& type) {
    const auto isOpen = [&](Vec2 at) {
        const auto location = posedMap.pick(at);
        const TerrainIndex terrain = location ? terrainAt(posedMap.map(), *location) : noTerrain;
        return terrain != noTerrain && posedMap.map().terrains[terrain].cheapest(type.modes) &&
               location->surface == posedMap.pick(point).value_or(*location).surface;
    };
    const double reach = 0.999 * type.radius;
    if (const auto location = posedMap.pick(point); location && isNearCliff(posedMap.map(), *location, reach))
        return false;
    const double slant = reach * std::sqrt(0.5);
    const auto isOpenAtBothEnds = [&](Vec2 offset) { return isOpen(point + offset) && isOpen(point - offset); };
    const std::array<Vec2, 4> spokes{{{reach, 0}, {0, reach}, {slant, slant}, {slant, -slant}}};
    return isOpen(point) && std::ranges::all_of(spokes, isOpenAtBothEnds);
}

/// Picks up to `count` cell centres in a world box where an agent of `type` can stand, in a repeatable random order.
/// Cells that contain a point of `taken` are skipped.
std::vector<Place> freePlacesIn(const draw::PosedMap& posedMap, const Box& box, const AgentType& type,
                                std::size_t count, std::span<const Vec2> taken) {
    const Surface& world = posedMap.map().world();
    // Agents that are wider than a cell are spaced several cells apart.
    const double pitch = world.cellSize * std::ceil(2 * type.radius / world.cellSize - 1e-9);
    const double spacing = std::max(pitch, world.cellSize);
    const Box inside = world.gridBounds().grown(-world.cellSize / 2);
    const Cell first = cellAt(inside.clamp(box.min), spacing);
    const Cell last = cellAt(inside.clamp(box.max), spacing);
    const std::uint64_t across = last.x - first.x + 1;
    const std::uint64_t cells = across * (last.y - first.y + 1);
    std::set<std::pair<int, int>> used;
    for (const Vec2 point : taken)
        used.emplace(cellAt(point, spacing).x, cellAt(point, spacing).y);

    // This is a sparse Fisher-Yates shuffle. It stores only swapped slots, since the box may hold millions of cells.
    std::map<std::uint64_t, std::uint64_t> moved;
    const auto cellNumber = [&](std::uint64_t slot) { return moved.contains(slot) ? moved[slot] : slot; };
    Random random(cells + taken.size());
    std::vector<Place> places;
    for (std::uint64_t slot = 0; slot < std::min<std::uint64_t>(cells, 100 * count + 1000) && places.size() < count;
         ++slot) {
        const std::uint64_t drawn = slot + random.next() % (cells - slot);
        const std::uint64_t number = cellNumber(drawn);
        moved[drawn] = cellNumber(slot);
        const Cell cell{first.x + static_cast<int>(number % across), first.y + static_cast<int>(number / across)};
        const Vec2 point = centreOf(cellAt(centreOf(cell, spacing), world.cellSize), world.cellSize);
        if (!used.contains({cell.x, cell.y}) && canStand(posedMap, point, type)) {
            Place& place = places.emplace_back(posedMap.placeAt(point));
            place.at = tidy(place.at);
        }
    }
    return places;
}

} // namespace

std::string typeFieldFor(const Map& map, std::size_t type) {
    return type == 0 ? "" : map.agentTypes[type].id;
}

EditResult scatterAgents(const draw::PosedMap& posedMap, const Box& box, std::size_t type, std::size_t count) {
    const Map& map = posedMap.map();
    std::vector<Vec2> taken;
    for (const Agent& agent : map.agents)
        if (posedMap.isExposed(agent.start))
            taken.push_back(posedMap.toWorld(agent.start));
    EditResult edited{map};
    IdAllocator ids(map);
    for (const Place& place : freePlacesIn(posedMap, box, map.agentTypes[type], count, taken)) {
        edited.map.agents.push_back({ids.claim("agent-1"), typeFieldFor(map, type), place});
        edited.made.insert({EntityKind::Agent, edited.map.agents.back().id});
    }
    return edited;
}

Map assignGoals(const draw::PosedMap& posedMap, const EntityRefs& entities, Box box) {
    Map map = posedMap.map();
    std::map<std::string, std::size_t> counts;
    editAgentsAndSpawners(map, entities, [&](auto& agent) { ++counts[agent.type]; });
    std::vector<Vec2> taken;
    for (const Agent& agent : map.agents)
        if (const Place* goal = draw::goalPointOf(agent);
            goal && posedMap.isExposed(*goal) && !entities.contains({EntityKind::Agent, agent.id}))
            taken.push_back(posedMap.toWorld(*goal));
    std::map<std::string, std::vector<Place>> goals;
    for (const auto& [id, count] : counts) {
        const AgentType& type = map.agentTypes[indexOfId(map.agentTypes, id).value_or(0)];
        std::vector<Place>& found = goals[id];
        for (const double cells : {0, 1, 2, 3, 4, 6, 8, 12, 16, 32, 64})
            for (Place& place :
                 freePlacesIn(posedMap, box.grown(cells * map.world().cellSize), type, count - found.size(), taken)) {
                taken.push_back(posedMap.toWorld(place));
                found.push_back(std::move(place));
            }
    }
    editAgentsAndSpawners(map, entities, [&](auto& agent) {
        if (std::vector<Place>& left = goals[agent.type]; !left.empty()) {
            setGoal(agent, left.back());
            left.pop_back();
        }
    });
    return map;
}

Map setStops(const draw::PosedMap& posedMap, const EntityRefs& entities, BehaviourKind kind,
             std::span<const Place> stops) {
    constexpr double pause = 2;
    Behaviour behaviour{kind};
    for (const Place& place : stops)
        behaviour.stops.push_back({place, pause});
    Map map = posedMap.map();
    editAgentsAndSpawners(map, entities, [&](auto& agent) { agent.behaviour = behaviour; });
    editEach(map.obstacles, [&](Obstacle& obstacle) {
        if (!entities.contains({EntityKind::Obstacle, obstacle.id}))
            return;
        obstacle.route.clear();
        for (const Place& stop : stops)
            obstacle.route.push_back(
                toLocal(posedMap, surfaceOrWorld(posedMap, obstacle.place.surface), posedMap.toWorld(stop)));
    });
    return map;
}

} // namespace waywright::editor
