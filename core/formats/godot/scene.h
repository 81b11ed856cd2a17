#pragma once

#include "export/placed_things.h"
#include "export/verification.h"

namespace waywright::exports {

/// A navmesh prepared for one version of Godot. Points are in the engine's units with y up; in 2D, y is 0.
struct Scene {
    int version = 4;
    int dimensions = 3;
    PolyMesh placed; ///< The mesh in the engine's units, with the map's axes. Godot measures its distances there.
    std::vector<Region> regions;
    std::vector<Point> points;                  ///< For each vertex of the mesh.
    std::vector<std::array<Point, 2>> linkEnds; ///< For each link.
    double costFactor = 1;

    /// The side of the cells in which Godot merges vertices, with a new project's settings.
    float mergeCell() const {
        if (version == 3)
            return dimensions == 3 ? 0.01F : 1;
        return static_cast<float>(dimensions == 3 ? 0.25 * 0.1F : 0.1F);
    }
    /// How near a link's end must be to a polygon.
    double linkRadius() const { return dimensions == 3 ? 1 : 4; }
    double travelCost(const Job& job, TerrainIndex terrain) const {
        return std::max(1.0, costFactor * job.map().terrains[terrain].costFor(job.type().modes));
    }
};

/// The text of a .tscn file.
std::string sceneText(const Job& job, const ErodedMesh& navmesh, const Scene& scene, const ProgressRange& progress);

/// The text of a child of the root that holds a node for each thing. A marker with an area becomes a physics area.
std::string thingNodes(const Job& job, const ErodedMesh& navmesh, const Scene& scene, const std::string& folder,
                       std::span<const formats::PlacedThing> things);

inline constexpr int maxPolysSearched = 4096;

/// Predicts how Godot merges the scene's edges and attaches its links, with the default project settings.
EngineGraph graphInGodot(const ErodedMesh& navmesh, const Scene& scene);

/// Simulates Godot 4's search between the extremes of the largest island. Returns the ends of a trip that exceeds its
/// polygon limit, if there is one.
std::optional<std::array<Vec3, 2>> tripPastSearchLimit(const Job& job, const ErodedMesh& navmesh, const Scene& scene,
                                                       const EngineGraph& graph, const ProgressRange& progress);

} // namespace waywright::exports
