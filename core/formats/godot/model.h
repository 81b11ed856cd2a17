#pragma once

#include "export/proof.h"
#include "godot/scene.h"

namespace waywright::exports {

inline constexpr int mostPolysSearched = 4096;

/// How Godot merges the scene's edges and ties its links, with a new project's settings.
Wiring wiringInGodot(const Navmesh& navmesh, const Scene& scene);

/// Runs Godot 4's search between the far ends of the largest stretch of ground, and returns the ends of a trip that it
/// gives up, if any.
std::optional<std::array<Vec3, 2>> tripPastSearchLimit(const Job& job, const Navmesh& navmesh, const Scene& scene,
                                                       const Wiring& wiring, const Pace& pace);

} // namespace waywright::exports
