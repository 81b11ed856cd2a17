#pragma once

#include "document/selection.h"

#include <waywright/base/result.h>
#include <waywright/map/map_editing.h>

#include <functional>

namespace waywright::editor {

// The edits in this folder take a map, or a stage of a whole map where they work in world coordinates, and return
// another. None knows of gestures or undo.

/// A changed map, with the things that the change made.
struct Edited {
    Map map;
    Refs made;
};

using PointMap = std::function<Vec2(Vec2)>;

/// A point of the world in a surface's coordinates.
Vec2 toLocal(const draw::PosedMap& posedMap, SurfaceIndex surface, Vec2 point);
/// The direction of a vector, as a rotation.
double degreesOf(Vec2 direction);
/// The surface of this id, or else the world.
SurfaceIndex surfaceNamed(const draw::PosedMap& posedMap, std::string_view id);

/// Whether a thing that moves from a place of `before` to a point of `after` keeps its surface, whatever is seen there.
/// One with a height does, and so does one out of sight while its surface reaches that far.
bool staysOnItsSurface(const draw::PosedMap& before, const draw::PosedMap& after, const Place& place, Vec2 point);

/// Hands out ids that are not taken.
class IdSource {
public:
    /// For surfaces, portals, agents, spawners, obstacles and markers, which share their ids with agent types.
    explicit IdSource(const Map& map);
    /// For the shapes of one surface.
    explicit IdSource(const Surface& surface);

    /// `wanted`, or else it with the next free number in place of any that it ends in.
    std::string claim(std::string wanted);

private:
    std::set<std::string> taken_;
    std::map<std::string, std::size_t> lastNumbers_;
};

/// Calls `visit(list, kind)` for the things that stand at a place: agents, spawners, obstacles and markers.
template <class AnyMap, class Visit>
void forEachPlacedList(AnyMap& map, Visit visit) {
    visit(map.agents, ThingKind::Agent);
    visit(map.spawners, ThingKind::Spawner);
    visit(map.obstacles, ThingKind::Obstacle);
    visit(map.markers, ThingKind::Marker);
}

/// The ids of the chosen surfaces and of all that they carry. The world is never among them.
std::set<std::string> surfacesAboard(const draw::PosedMap& posedMap, const Refs& things);

} // namespace waywright::editor
