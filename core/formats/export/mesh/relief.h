#pragma once

#include "export/mesh/half_edge_mesh.h"
#include "export/pace.h"

#include <waywright/map/height_field.h>
#include <waywright/navmesh/world.h>

namespace waywright::exports {

/// The heights of a map's surfaces in the world, as at time 0.
class Relief {
public:
    /// `coarseness` multiplies the tolerances.
    Relief(const World& world, double coarseness);

    double heightAt(SurfaceIndex surface, Vec2 point) const {
        return layers_[surface].toWorld.elevation() + layers_[surface].field.heightAt(toLocal(surface, point));
    }
    Vec2 toLocal(SurfaceIndex surface, Vec2 point) const { return layers_[surface].toWorld.unapply(point); }
    const Transform& toWorld(SurfaceIndex surface) const { return layers_[surface].toWorld; }
    const HeightField& fieldOf(SurfaceIndex surface) const { return layers_[surface].field; }
    double cellSizeOf(SurfaceIndex surface) const { return layers_[surface].cellSize; }
    bool isFlat(SurfaceIndex surface) const { return layers_[surface].isFlat; }
    /// How far a mesh may stray from the surface.
    double toleranceOf(SurfaceIndex surface) const { return layers_[surface].tolerance; }
    /// Whether a point that is on both surfaces counts as on the first: the more deeply nested, then the later listed.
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

/// The height of each point of the mesh. One on a seam has that of the surface which outranks the other.
std::vector<double> heightsOf(const HalfEdgeMesh& mesh, const Relief& relief);

struct Refinement {
    /// A cliff that the agent climbs becomes a ramp, which reaches this many cells into each side.
    double rampDepth = 0.25;
    double longestKept = 0; ///< A triangle whose edges are no longer than this many cells is left as it is.
    std::size_t mostPoints = none;
};

/// Adds points to a mesh of triangles, and to `heights`, until it follows the ground.
void followGround(HalfEdgeMesh& mesh, std::vector<double>& heights, const Relief& relief, const Refinement& refinement,
                  const Pace& pace);

/// The height at a point of the triangle that it is deepest in, or else nearest to.
double heightIn(std::span<const std::array<Vec3, 3>> triangles, Vec2 point);

} // namespace waywright::exports
