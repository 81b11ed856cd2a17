#pragma once

#include "export/mesh/half_edge_mesh.h"
#include "export/progress_range.h"

#include <waywright/map/height_field.h>
#include <waywright/navmesh/world.h>

namespace waywright::exports {

/// Gives the heights of a map's surfaces in world coordinates at time 0.
class HeightSampler {
public:
    /// `toleranceScale` multiplies the tolerances.
    HeightSampler(const World& world, double toleranceScale);

    double heightAt(SurfaceIndex surface, Vec2 point) const {
        return layers_[surface].toWorld.elevation() + layers_[surface].field.heightAt(toLocal(surface, point));
    }
    Vec2 toLocal(SurfaceIndex surface, Vec2 point) const { return layers_[surface].toWorld.unapply(point); }
    const Transform& toWorld(SurfaceIndex surface) const { return layers_[surface].toWorld; }
    const HeightField& fieldOf(SurfaceIndex surface) const { return layers_[surface].field; }
    double cellSizeOf(SurfaceIndex surface) const { return layers_[surface].cellSize; }
    bool isFlat(SurfaceIndex surface) const { return layers_[surface].isFlat; }
    /// The greatest height error that a mesh may have on the surface.
    double toleranceOf(SurfaceIndex surface) const { return layers_[surface].tolerance; }
    /// Whether `one` owns a point that is on both surfaces. The more deeply nested wins, then the later in the map.
    bool outranks(SurfaceIndex one, SurfaceIndex other) const {
        return std::pair(layers_[one].depth, one) > std::pair(layers_[other].depth, other);
    }

private:
    struct Layer {
        HeightField field;
        Transform toWorld;
        double cellSize;
        double tolerance;
        int depth;
        bool isFlat;
    };

    std::vector<Layer> layers_;
};

/// The height of each point of the mesh. A point on a seam takes it from the higher-ranking surface.
std::vector<double> heightsOf(const HalfEdgeMesh& mesh, const HeightSampler& sampler);

/// The limits of refineHeights().
struct Refinement {
    /// A cliff that the agent climbs becomes a ramp, which reaches this many cells into each side.
    double rampCells = 0.25;
    double maxUnrefinedCells = 0; ///< A triangle whose bounding box has no longer a diagonal is left as it is.
    std::size_t maxPoints = none;
};

/// Adds points to a triangle mesh, and to `heights`, until its height error is within the tolerance.
void refineHeights(HalfEdgeMesh& mesh, std::vector<double>& heights, const HeightSampler& sampler,
                   const Refinement& refinement, const ProgressRange& progress);

/// The height at a point, on the triangle that contains it most deeply or else comes nearest to containing it.
double heightIn(std::span<const std::array<Vec3, 3>> triangles, Vec2 point);

} // namespace waywright::exports
