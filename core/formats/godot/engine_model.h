#pragma once

#include "export/verification.h"
#include "godot/scene.h"

namespace waywright::exports {

inline constexpr int maxPolysSearched = 4096;

/// Predicts how Godot merges the scene's edges and attaches its links, with the default project settings.
EngineGraph graphInGodot(const Navmesh& navmesh, const Scene& scene);

/// Simulates Godot 4's search between the extremes of the largest island. Returns the ends of a trip that exceeds its
/// polygon limit, if there is one.
std::optional<std::array<Vec3, 2>> tripPastSearchLimit(const Job& job, const Navmesh& navmesh, const Scene& scene,
                                                       const EngineGraph& graph, const ProgressRange& progress);

} // namespace waywright::exports
