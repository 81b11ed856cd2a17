#include <waywright/map/map_editing.h>
#include <waywright/map/regrid.h>
#include <waywright/map/structure.h>

namespace waywright {
namespace {

/// Crops or extends a grid. Without `fill`, new cells repeat the nearest edge cell.
template <class T>
CellGrid<T> resized(const CellGrid<T>& grid, const CellRange& range, std::optional<T> fill) {
    CellGrid<T> result(range.right - range.left, range.bottom - range.top, fill.value_or(T{}));
    std::vector<T> source(grid.width());
    std::vector<T> row(result.width());
    for (int y = range.top; y < range.bottom; ++y) {
        if (fill && !grid.contains({0, y}))
            continue;
        grid.readRow({0, std::clamp(y, 0, grid.height() - 1)}, source);
        for (int x = range.left; x < range.right; ++x)
            row[x - range.left] = fill && !grid.contains({x, 0}) ? *fill : source[std::clamp(x, 0, grid.width() - 1)];
        result.writeRow({0, y - range.top}, row);
    }
    return result;
}

} // namespace

CellGrid<TerrainIndex> withRange(const CellGrid<TerrainIndex>& cells, const CellRange& range, TerrainIndex fill) {
    return resized(cells, range, std::optional(fill));
}

void shiftContents(Map& map, SurfaceIndex index, const std::function<Vec2(Vec2)>& shiftAt) {
    const auto shift = [&](Vec2& point) { point = tidy(point + shiftAt(point)); };
    const auto shiftWhole = [&](Polygon& polygon) {
        if (polygon.empty())
            return;
        const Vec2 by = shiftAt(Box::around(polygon).centre());
        for (Vec2& point : polygon)
            point = tidy(point + by);
    };
    Surface& surface = map.surfaces.edit(index);
    const std::string id = surface.id;
    const bool isWorld = surface.kind == SurfaceKind::World;
    const auto isOn = [&](const Place& place) { return place.surface == id || (isWorld && place.surface.empty()); };
    shiftWhole(surface.outline);
    editEach(surface.shapes, [&](Shape& shape) { shiftWhole(shape.polygon); });
    editEach(map.surfaces, [&](Surface& child) {
        if (child.parent != id)
            return;
        shift(child.pose.position);
        for (MotionKey& key : child.motion.keys)
            if (key.position)
                shift(*key.position);
    });
    editEach(map.portals, [&](Portal& portal) {
        for (PortalEnd* end : {&portal.from, &portal.to})
            if (end->surface == id) {
                const Vec2 by = shiftAt(end->span.at(0.5));
                end->span = {tidy(end->span.a + by), tidy(end->span.b + by)};
            }
    });
    editEach(map.obstacles, [&](Obstacle& obstacle) {
        if (isOn(obstacle.place))
            std::ranges::for_each(obstacle.route, shift);
    });
    editEach(map.checks, [&](Check& check) {
        for (Place* place : {&check.from, &check.to})
            if (check.isOfPath() && isOn(*place))
                shift(place->at);
    });
    const auto shiftActors = [&](auto& actors) {
        editEach(actors, [&](auto& actor) {
            forEachPlace(actor, [&](Place& place) {
                if (isOn(place))
                    shift(place.at);
            });
        });
    };
    shiftActors(map.agents);
    shiftActors(map.spawners);
    shiftActors(map.obstacles);
    shiftActors(map.markers);
    editEach(map.backgrounds, [&](Background& background) {
        if (isOn({background.surface}))
            shift(background.position);
    });
}

Result<> regrid(Map& map, SurfaceIndex surface, const CellRange& range, TerrainIndex fill) {
    if (Result<> allowed =
            checkGridSize(std::int64_t{range.right} - range.left, std::int64_t{range.bottom} - range.top);
        !allowed)
        return allowed;
    Surface& edited = map.surfaces.edit(surface);
    edited.cells = withRange(edited.cells, range, fill);
    if (!edited.heights.empty())
        edited.heights = resized<float>(edited.heights, range, std::nullopt);
    const Vec2 origin{range.left * edited.cellSize, range.top * edited.cellSize};
    if (origin == Vec2{})
        return {};
    if (edited.kind != SurfaceKind::World) {
        for (MotionKey& key : edited.motion.keys)
            key.position = tidy(
                Transform({key.position.value_or(edited.pose.position), key.rotation.value_or(edited.pose.rotation)})
                    .apply(origin));
        edited.pose.position = tidy(Transform(edited.pose).apply(origin));
    }
    for (std::size_t index = 0; edited.kind == SurfaceKind::World && index < map.sources.size(); ++index)
        map.sources.edit(index).origin += Vec2{static_cast<double>(range.left), static_cast<double>(range.top)};
    shiftContents(map, surface, [&](Vec2) { return -origin; });
    return {};
}

} // namespace waywright
