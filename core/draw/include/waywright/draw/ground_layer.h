#pragma once

#include <waywright/draw/posed_map.h>
#include <waywright/map/slopes.h>

namespace waywright::draw {

/// What is drawn over the terrain.
struct Overlays {
    bool grid = false;
    bool triangles = false; ///< With the constrained edges.
    bool levels = false;
    bool graph = false;
    bool groups = false;
    bool density = false;

    bool showsMesh() const { return triangles || levels || graph || groups; }
    bool operator==(const Overlays&) const = default;
};

/// The ground of a map and the navigation data on it. A value that any thread may draw.
struct GroundLayer {
    std::shared_ptr<const PosedMap> posedMap;
    std::optional<World> world; ///< May lag behind the stage. Without it no mesh is drawn.
    std::size_t agentType = 0;  ///< Whose mesh is drawn.
    Overlays overlays;
};

/// Still ground can be drawn once and kept; moving ground goes over it in each frame.
enum class Surfaces { Still, Moving };

/// Terrain, shapes, relief and the mesh overlays of every drawn surface in the viewport.
void drawGround(DrawList& list, const GroundLayer& ground, Surfaces which, const Viewport& viewport);

/// The same for one surface, drawn or not, without its border or the dimming of a lower storey. The viewport is in the
/// surface's own coordinates.
void drawSurfaceGround(DrawList& list, const GroundLayer& ground, SurfaceIndex index, const Viewport& local);

/// How many cells beyond an edit's dirty region the shading of the ground can change.
inline double shadingMarginCells(const Surface& surface) {
    return surface.heights.empty() ? 1.5 : SlopedCells::reach - 0.5;
}

/// The boxes of the world in which still ground looks different, given that both have the same bake and overlays.
std::vector<Box> changedGround(const PosedMap& before, const PosedMap& after);

} // namespace waywright::draw
