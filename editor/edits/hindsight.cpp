#include "edits/hindsight.h"

#include <waywright/map/regrid.h>

namespace waywright::editor {
namespace {

/// Finds the resized world's new origin in the old coordinates, by comparing an entity that is on it in both maps.
Vec2 cornerOfResizedWorld(const Map& old, const Map& now) {
    const std::string& world = old.world().id;
    std::optional<Vec2> corner;
    const auto compare = [&](const auto& oldList, const auto& list, auto pointOf) {
        for (std::size_t index = 0; !corner && index < std::min(oldList.size(), list.size()); ++index) {
            const std::optional<Vec2> from = pointOf(oldList[index]);
            const std::optional<Vec2> to = pointOf(list[index]);
            if (from && to && oldList[index].id == list[index].id)
                corner = *from - *to;
        }
    };
    const auto home = [&](const auto& thing) {
        const Place& place = homeOf(thing);
        return place.surface.empty() || place.surface == world ? std::optional(place.at) : std::nullopt;
    };
    compare(old.surfaces, now.surfaces, [&](const Surface& surface) {
        return surface.parent == world ? std::optional(surface.pose.position) : std::nullopt;
    });
    compare(old.world().shapes, now.world().shapes, [](const Shape& shape) { return shape.polygon.front(); });
    compare(old.agents, now.agents, home);
    compare(old.spawners, now.spawners, home);
    compare(old.obstacles, now.obstacles, home);
    compare(old.markers, now.markers, home);
    return corner.value_or(Vec2{});
}

/// Returns the grid of a surface in `now`, as a range of its cells in `old`.
CellRange resizedRange(const Map& old, const Map& now, SurfaceIndex index) {
    const Surface& surface = now.surfaces[index];
    const Vec2 corner =
        surface.kind == SurfaceKind::World
            ? cornerOfResizedWorld(old, now)
            : draw::PosedMap(old).placed(index).toWorld.unapply(draw::PosedMap(now).placed(index).toWorld.origin());
    const Cell first = cellAt(corner + Vec2{surface.cellSize, surface.cellSize} / 2, surface.cellSize);
    return {first.x, first.y, first.x + surface.cells.width(), first.y + surface.cells.height()};
}

} // namespace

Map followOrigins(std::span<const Map> states, Map map) {
    for (std::size_t step = 1; step < states.size(); ++step) {
        const auto& old = states[step - 1].surfaces;
        const auto& now = states[step].surfaces;
        now.forEachUnshared(old, [&](std::size_t index) {
            if (index >= std::min(old.size(), now.size()) || old[index].id != now[index].id ||
                old[index].gridBounds() == now[index].gridBounds() || old[index].cellSize != now[index].cellSize)
                return;
            const CellRange range = resizedRange(states[step - 1], states[step], static_cast<SurfaceIndex>(index));
            for (const auto& [first, last] : followIds(states.first(step), &Map::surfaces))
                if (const auto own = last == now[index].id ? indexOfId(map.surfaces, first) : std::nullopt)
                    (void)regrid(map, static_cast<SurfaceIndex>(*own), range, 0);
        });
    }
    return map;
}

} // namespace waywright::editor
