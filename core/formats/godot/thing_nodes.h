#pragma once

#include "godot/scene.h"
#include "placed_things.h"

namespace waywright::exports {

/// The text of a child of the root that holds a node for each thing. A marker with an area becomes a physics area.
std::string thingNodes(const Job& job, const Navmesh& navmesh, const Scene& scene, const std::string& folder,
                       std::span<const formats::PlacedThing> things);

} // namespace waywright::exports
