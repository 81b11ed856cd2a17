#pragma once

#include "godot/scene.h"
#include "placed_things.h"

namespace waywright::exports {

/// A child of the scene's root that holds a node for each thing. Markers with an area are physics areas.
std::string thingNodes(const Job& job, const Navmesh& navmesh, const Scene& scene, const std::string& folder,
                       std::span<const formats::PlacedThing> things);

} // namespace waywright::exports
