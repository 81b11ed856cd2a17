#pragma once

#include "document/selection.h"

#include <waywright/base/result.h>
#include <waywright/map/map_editing.h>

#include <functional>

namespace waywright::editor {

// The edits in this folder are functions from a map to a changed map, and know nothing of gestures or undo. Those that
// work in world coordinates take a PosedMap, which must include the hidden entities.

/// A changed map, and the entities that the edit created.
struct EditResult {
    Map map;
    EntityRefs made;
};

using PointTransform = std::function<Vec2(Vec2)>;

/// Converts a world point to a surface's local coordinates, and rounds off floating-point noise.
Vec2 toLocal(const draw::PosedMap& posedMap, SurfaceIndex surface, Vec2 point);
/// Returns the angle of a vector in degrees.
double degreesOf(Vec2 direction);
/// Returns the surface with this id, or the world if there is none.
SurfaceIndex surfaceOrWorld(const draw::PosedMap& posedMap, std::string_view id);

/// Whether an entity that moves from `place` to the world point `point` keeps its surface, whatever is visible there.
/// It does if it has an explicit height, or if its storey is not visible and its surface covers the point.
bool staysOnItsSurface(const draw::PosedMap& before, const draw::PosedMap& after, const Place& place, Vec2 point);

/// Hands out ids that are not taken.
class IdAllocator {
public:
    /// Allocates in the id space that surfaces, portals, agents, spawners, obstacles, markers and agent types share.
    explicit IdAllocator(const Map& map);
    /// Allocates ids for the shapes of one surface.
    explicit IdAllocator(const Surface& surface);

    /// Returns `wanted` if it is free. Otherwise adds or replaces a numeric suffix, as in "door-2".
    std::string claim(std::string wanted);

private:
    std::set<std::string> taken_;
    std::map<std::string, std::size_t> lastNumbers_;
};

/// Calls `visit(list, kind)` for each list of entities that have a Place: agents, spawners, obstacles and markers.
template <class AnyMap, class Visit>
void forEachPlacedList(AnyMap& map, Visit visit) {
    visit(map.agents, EntityKind::Agent);
    visit(map.spawners, EntityKind::Spawner);
    visit(map.obstacles, EntityKind::Obstacle);
    visit(map.markers, EntityKind::Marker);
}

/// Returns the ids of the surfaces among `entities` and of all their descendants. The world is never included.
std::set<std::string> surfacesWithDescendants(const draw::PosedMap& posedMap, const EntityRefs& entities);

} // namespace waywright::editor
