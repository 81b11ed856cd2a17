#pragma once

#include <vector>

#include "job.h"
#include "mesh/tri_mesh.h"

namespace waywright::exports {

inline constexpr std::size_t mostCorners = 6;

/// A convex piece of one terrain, turning from +x toward +y.
struct Poly {
    std::vector<std::uint32_t> corners;
    std::vector<std::uint32_t> neighbours; ///< Across the edge from each corner to the next, or `none`.
    TerrainIndex terrain = 0;
    Cell square; ///< Of the lattice that it was cut along.
};

/// Where the centre of the job's agent may go on one surface, in the world as at time 0.
struct PolyMesh {
    SurfaceIndex surface = 0;
    std::vector<Vec3> vertices;
    std::vector<Poly> polys;
};

struct PolyMeshSettings {
    double square = 0; ///< No poly crosses a multiple of this in x or y. It is a power of two, or 0.
    double weld = 0;   ///< Vertices in one square of this side become one, as in an engine that matches edges so.
};

/// One for each surface that has any such ground. Refuses a map that has none.
std::vector<PolyMesh> polyMeshesOf(const Job& job, const PolyMeshSettings& settings = {});

/// The polys of one terrain alone, without their neighbours.
struct Region {
    TerrainIndex terrain = 0;
    std::vector<Vec3> vertices;
    std::vector<std::vector<std::uint32_t>> polygons;
};

std::vector<Region> regionsOf(const PolyMesh& mesh);

} // namespace waywright::exports
