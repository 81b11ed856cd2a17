#include "bake_input.h"

#include <waywright/navmesh/surface_changes.h>

namespace waywright::detail {

std::vector<Cut> cutsInto(const WorldData& world, SurfaceIndex surface) {
    std::vector<Cut> cuts;
    for (const SurfaceIndex child : world.layout->surfaces[surface].cutters) {
        Polygon polygon = cutOf(world.map.surfaces[child]);
        const Box bounds = Box::around(polygon);
        cuts.push_back({std::move(polygon), bounds});
    }
    return cuts;
}

BoxIndex indexShapes(const Surface& surface) {
    BoxIndex shapes(surface.gridBounds(), surface.shapes.size());
    for (std::uint32_t index = 0; index < surface.shapes.size(); ++index)
        shapes.set(index, Box::around(surface.shapes[index].polygon));
    return shapes;
}

} // namespace waywright::detail
