#pragma once

#include <waywright/map/surface.h>

#include <cstdint>
#include <vector>

namespace waywright {

/// Where two versions of one surface differ. The navmesh repair, the 2D view and the 3D view all start from this.
struct SurfaceDiff {
    /// The grid's size, the cell size or the outline differs, or one version alone has heights. The lists are then
    /// empty, and all of the surface counts as changed.
    bool isWhole = false;
    std::vector<CellRange> terrainCells; ///< Cover the cells that were painted.
    std::vector<CellRange> heightCells;  ///< Cover the cells whose height changed.
    /// The shapes that were added, removed or edited; an edited one is listed in both versions. They point into the
    /// two surfaces.
    std::vector<const Shape*> shapes;
    /// The indices in Surface::shapes that hold a different shape than before, even if only because the list shifted.
    std::vector<std::uint32_t> shapeSlots;

    /// The dirty region, as boxes in the coordinates of `surface`, which is either version. It includes the cells round
    /// each change whose cliffs and hillsides depend on it, and `extraCells` more. The last boxes belong to `shapes`,
    /// in the same order.
    std::vector<Box> boxes(const Surface& surface, double extraCells = 0) const;
};

/// Takes time in proportion to the difference, since copies of a map share whatever neither has changed.
SurfaceDiff diffSurface(const Surface& before, const Surface& after);

} // namespace waywright
