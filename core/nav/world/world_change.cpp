#include "world/world_change.h"

#include <map>

namespace waywright::detail {
namespace {

void compareCells(const Surface& before, const Surface& after, std::vector<Box>& boxes) {
    const double size = after.cellSize;
    const auto add = [&](const CellRange& range, int spread) {
        boxes.push_back(
            Box{{range.left * size, range.top * size}, {range.right * size, range.bottom * size}}.grown(spread * size));
    };
    // A cell's terrain decides whether its neighbours are climbed, and its height where hillsides are.
    before.cells.forEachDifference(after.cells,
                                   [&](const CellRange& range) { add(range, after.heights.empty() ? 0 : 1); });
    before.heights.forEachDifference(after.heights, [&](const CellRange& range) { add(range, SlopedCells::reach); });
}

void compareShapes(const Map& map, const Surface& earlier, const Surface& surface, SurfaceChange& change) {
    const SharedList<Shape>& before = earlier.shapes;
    const SharedList<Shape>& after = surface.shapes;
    std::vector<const Shape*> older;
    std::vector<const Shape*> newer;
    before.forEachUnshared(after, [&](std::size_t index) {
        change.shapeSlots.push_back(static_cast<std::uint32_t>(index));
        if (index < before.size())
            older.push_back(&before[index]);
        if (index < after.size())
            newer.push_back(&after[index]);
    });
    // Inserting or removing one shape shifts all that follow, which changes no ground.
    const auto isSame = [](const Shape* a, const Shape* b) {
        return a == b || (a->terrain == b->terrain && a->polygon == b->polygon);
    };
    const bool isOneRun = change.shapeSlots.empty() ||
                          change.shapeSlots.back() - change.shapeSlots.front() + 1 == change.shapeSlots.size();
    while (isOneRun && !older.empty() && !newer.empty() && isSame(older.back(), newer.back())) {
        older.pop_back();
        newer.pop_back();
    }
    for (std::size_t index = 0; index < std::max(older.size(), newer.size()); ++index) {
        if (index < older.size() && index < newer.size() && isSame(older[index], newer[index]))
            continue;
        for (const auto* shapes : {&older, &newer})
            if (index < shapes->size()) {
                const Shape& shape = *(*shapes)[index];
                change.outlines.emplace_back(change.boxes.size(), &shape.polygon);
                change.boxes.push_back(Box::around(shape.polygon));
                change.isOfFootprints =
                    change.isOfFootprints && shape.terrain < map.terrains.size() && isFootprint(map, surface, shape);
            }
    }
}

bool hasSameFrame(const Surface& a, const Surface& b) {
    return a.gridBounds() == b.gridBounds() && a.cellSize == b.cellSize && a.outline == b.outline &&
           a.heights.empty() == b.heights.empty();
}

bool cutsAlike(const Surface* a, const Surface* b) {
    const auto cuts = [](const Surface* surface) { return surface && surface->cutsParent(); };
    if (!cuts(a) || !cuts(b))
        return cuts(a) == cuts(b);
    return a->parent == b->parent && cutOf(*a) == cutOf(*b);
}

bool readsTerrainAlike(const WorldData& a, const WorldData& b) {
    return a.map.maxSlope == b.map.maxSlope && a.map.slopeTerrain == b.map.slopeTerrain &&
           a.map.stepHeight == b.map.stepHeight &&
           (a.tariffs == b.tariffs || (a.map.terrains == b.map.terrains && a.map.agentTypes == b.map.agentTypes));
}

} // namespace

std::vector<SurfaceChange> compareSurfaces(const WorldData& before, const WorldData& after) {
    std::map<SurfaceIndex, SurfaceChange> changes;
    const auto find = [](const WorldData& world, const std::string& id) {
        const auto index = world.layout->surfaceIds.find(id);
        return index ? &world.map.surfaces[*index] : nullptr;
    };
    const auto markCut = [&](const Surface* child) {
        if (!child || !child->cutsParent())
            return;
        if (const auto parent = after.layout->surfaceIds.find(child->parent)) {
            changes[*parent].cutsDiffer = true;
            changes[*parent].boxes.push_back(Box::around(cutOf(*child)));
        }
    };
    before.map.surfaces.forEachUnshared(after.map.surfaces, [&](std::size_t position) {
        if (position < before.map.surfaces.size() && !find(after, before.map.surfaces[position].id))
            markCut(&before.map.surfaces[position]);
        if (position >= after.map.surfaces.size())
            return;
        const Surface& surface = after.map.surfaces[position];
        const Surface* const earlier = find(before, surface.id);
        if (earlier == &surface)
            return;
        if (!cutsAlike(earlier, &surface)) {
            markCut(earlier);
            markCut(&surface);
        }
        SurfaceChange& change = changes[static_cast<SurfaceIndex>(position)];
        change.isWhole = !earlier || !hasSameFrame(*earlier, surface);
        if (!change.isWhole) {
            compareCells(*earlier, surface, change.boxes);
            change.isOfFootprints = change.boxes.empty();
            compareShapes(after.map, *earlier, surface, change);
        }
    });
    if (!readsTerrainAlike(before, after))
        for (SurfaceIndex index = 0; index < after.map.surfaces.size(); ++index)
            changes[index].isWhole = true;

    std::vector<SurfaceChange> list;
    for (auto& [index, change] : changes)
        if (change.isWhole || !change.boxes.empty() || !change.shapeSlots.empty()) {
            change.after = index;
            change.isOfFootprints = change.isOfFootprints && !change.isWhole && !change.cutsDiffer;
            list.push_back(std::move(change));
        }
    return list;
}

} // namespace waywright::detail
