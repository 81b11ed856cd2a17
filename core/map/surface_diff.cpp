#include <waywright/map/slopes.h>
#include <waywright/map/surface_diff.h>

#include <algorithm>

namespace waywright {
namespace {

bool hasSameGrid(const Surface& a, const Surface& b) {
    return a.gridBounds() == b.gridBounds() && a.cellSize == b.cellSize && a.outline == b.outline &&
           a.heights.empty() == b.heights.empty();
}

void diffShapes(const SharedList<Shape>& before, const SharedList<Shape>& after, SurfaceDiff& diff) {
    std::vector<const Shape*> older;
    std::vector<const Shape*> newer;
    before.forEachUnshared(after, [&](std::size_t index) {
        diff.shapeSlots.push_back(static_cast<std::uint32_t>(index));
        if (index < before.size())
            older.push_back(&before[index]);
        if (index < after.size())
            newer.push_back(&after[index]);
    });
    const auto isSame = [](const Shape* a, const Shape* b) {
        return a == b || (a->terrain == b->terrain && a->polygon == b->polygon);
    };
    // Inserting or removing one shape shifts all that follow it. Dropping the common tail leaves only the real change.
    const bool isOneRun =
        diff.shapeSlots.empty() || diff.shapeSlots.back() - diff.shapeSlots.front() + 1 == diff.shapeSlots.size();
    while (isOneRun && !older.empty() && !newer.empty() && isSame(older.back(), newer.back())) {
        older.pop_back();
        newer.pop_back();
    }
    for (std::size_t index = 0; index < std::max(older.size(), newer.size()); ++index) {
        if (index < older.size() && index < newer.size() && isSame(older[index], newer[index]))
            continue;
        for (const auto* shapes : {&older, &newer})
            if (index < shapes->size())
                diff.shapes.push_back((*shapes)[index]);
    }
}

} // namespace

std::vector<Box> SurfaceDiff::boxes(const Surface& surface, double extraCells) const {
    const double size = surface.cellSize;
    std::vector<Box> dirty;
    const auto add = [&](const std::vector<CellRange>& ranges, int marginCells) {
        for (const CellRange& range : ranges)
            dirty.push_back(Box{{range.left * size, range.top * size}, {range.right * size, range.bottom * size}}.grown(
                (marginCells + extraCells) * size));
    };
    // On a surface with heights, a cell's terrain decides whether the cliffs beside it can be climbed.
    add(terrainCells, surface.heights.empty() ? 0 : 1);
    add(heightCells, SlopedCells::reach);
    for (const Shape* shape : shapes)
        dirty.push_back(Box::around(shape->polygon));
    return dirty;
}

SurfaceDiff diffSurface(const Surface& before, const Surface& after) {
    SurfaceDiff diff{.isWhole = !hasSameGrid(before, after)};
    if (diff.isWhole)
        return diff;
    before.cells.forEachDifference(after.cells, [&](const CellRange& range) { diff.terrainCells.push_back(range); });
    before.heights.forEachDifference(after.heights, [&](const CellRange& range) { diff.heightCells.push_back(range); });
    diffShapes(before.shapes, after.shapes, diff);
    return diff;
}

} // namespace waywright
