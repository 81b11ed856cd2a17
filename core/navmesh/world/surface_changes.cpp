#include <waywright/map/surface_diff.h>
#include <waywright/navmesh/surface_changes.h>

#include <map>

namespace waywright::detail {
namespace {

void addDiff(const Map& map, const Surface& surface, SurfaceDiff diff, SurfaceChange& change) {
    change.isWhole = diff.isWhole;
    std::ranges::copy(diff.boxes(surface), std::back_inserter(change.boxes));
    change.shapeSlots = std::move(diff.shapeSlots);
    change.isOnlySmallObstacles = change.boxes.size() == diff.shapes.size();
    std::size_t box = change.boxes.size() - diff.shapes.size();
    for (const Shape* shape : diff.shapes) {
        change.outlines.emplace_back(box++, &shape->polygon);
        change.isOnlySmallObstacles = change.isOnlySmallObstacles && shape->terrain < map.terrains.size() &&
                                      isSmallObstacle(map, surface, *shape);
    }
}

bool hasSameCut(const Surface* a, const Surface* b) {
    const auto cuts = [](const Surface* surface) { return surface && surface->cutsParent(); };
    if (!cuts(a) || !cuts(b))
        return cuts(a) == cuts(b);
    return a->parent == b->parent && cutOf(*a) == cutOf(*b);
}

bool hasSameTerrainRules(const WorldData& a, const WorldData& b) {
    return a.map.maxSlope == b.map.maxSlope && a.map.slopeTerrain == b.map.slopeTerrain &&
           a.map.stepHeight == b.map.stepHeight &&
           (a.costTable == b.costTable || (a.map.terrains == b.map.terrains && a.map.agentTypes == b.map.agentTypes));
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
    const ListChange surfaces(before.map.surfaces, after.map.surfaces);
    for (const SurfaceIndex index : surfaces.removed)
        if (!find(after, before.map.surfaces[index].id))
            markCut(&before.map.surfaces[index]);
    for (const ListChange::Item& item : surfaces.written) {
        const Surface& surface = after.map.surfaces[item.after];
        const Surface* const earlier = find(before, surface.id);
        if (!hasSameCut(earlier, &surface)) {
            markCut(earlier);
            markCut(&surface);
        }
        addDiff(after.map, surface, earlier ? diffSurface(*earlier, surface) : SurfaceDiff{.isWhole = true},
                changes[item.after]);
    }
    if (!hasSameTerrainRules(before, after))
        for (SurfaceIndex index = 0; index < after.map.surfaces.size(); ++index)
            changes[index].isWhole = true;

    std::vector<SurfaceChange> list;
    for (auto& [index, change] : changes)
        if (change.isWhole || !change.boxes.empty() || !change.shapeSlots.empty()) {
            change.after = index;
            change.isOnlySmallObstacles = change.isOnlySmallObstacles && !change.isWhole && !change.cutsDiffer;
            list.push_back(std::move(change));
        }
    return list;
}

} // namespace waywright::detail
