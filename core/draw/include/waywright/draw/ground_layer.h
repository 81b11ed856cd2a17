#pragma once

#include <waywright/draw/posed_map.h>
#include <waywright/map/slopes.h>

namespace waywright::draw {

/// The debug overlays that can be drawn over the terrain.
struct Overlays {
    bool grid = false;
    bool triangles = false; ///< The navmesh's triangles and constrained edges.
    bool levels = false;    ///< Each triangle's TRA* level.
    bool graph = false;     ///< The TRA* graph of corridors and junctions.
    bool groups = false;    ///< The connected components.
    bool density = false;

    bool showsMesh() const { return triangles || levels || graph || groups; }
    bool operator==(const Overlays&) const = default;
};

/// The input for drawing a map's ground and its navmesh. It is a value, so any thread may draw it.
struct GroundLayer {
    std::shared_ptr<const PosedMap> posedMap;
    std::optional<World> world; ///< May be older than `posedMap`. Without it, no navmesh is drawn.
    std::size_t agentType = 0;  ///< The type whose navmesh is drawn.
    Overlays overlays;
};

/// Still surfaces can be drawn once and cached. Moving ones are drawn over them in each frame.
enum class Surfaces { Still, Moving };

/// Draws the terrain, shapes, relief and overlays of the surfaces in the viewport.
void drawGround(DrawList& list, const GroundLayer& ground, Surfaces which, const Viewport& viewport);

/// Draws one surface, even a hidden one, with no border or dimming. The viewport is in the surface's coordinates.
void drawSurfaceGround(DrawList& list, const GroundLayer& ground, SurfaceIndex index, const Viewport& local);

/// How many cells beyond an edit's dirty region the shading of the ground can change.
inline double shadingMarginCells(const Surface& surface) {
    return surface.heights.empty() ? 1.5 : SlopedCells::reach - 0.5;
}

/// Returns the world boxes in which the still surfaces need redrawing, if the bake and the overlays are unchanged.
std::vector<Box> changedGround(const PosedMap& before, const PosedMap& after);

} // namespace waywright::draw
