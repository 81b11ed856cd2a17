#pragma once

#include "document/selection.h"

#include <waywright/base/result.h>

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

/// Rounds away the noise of transforms, so that files hold 12.5 and not 12.499999999999998.
double tidy(double value);
Vec2 tidy(Vec2 point);
/// A point of the world in a surface's coordinates.
Vec2 toLocal(const draw::Stage& stage, SurfaceIndex surface, Vec2 point);
/// The direction of a vector, as a rotation.
double degreesOf(Vec2 direction);
/// The surface of this id, or else the world.
SurfaceIndex surfaceNamed(const draw::Stage& stage, std::string_view id);

/// Hands out ids that are not taken.
class IdSource {
public:
    /// For surfaces, portals, agents, spawners and obstacles, which share their ids with agent types.
    explicit IdSource(const Map& map);
    /// For the shapes of one surface.
    explicit IdSource(const Surface& surface);

    /// `wanted`, or else it with the next free number in place of any that it ends in.
    std::string claim(std::string wanted);

private:
    std::set<std::string> taken_;
    std::map<std::string, std::size_t> lastNumbers_;
};

/// Applies `change` to each item, and unshares only those that it changes.
template <class Thing, class Edit>
void editEach(SharedList<Thing>& list, Edit change) {
    for (std::size_t index = 0; index < list.size(); ++index) {
        Thing thing = list[index];
        change(thing);
        if (thing != list[index])
            list.edit(index) = std::move(thing);
    }
}

/// Calls `visit(list, kind)` for the agents, the spawners and the obstacles.
template <class AnyMap, class Visit>
void forEachActorList(AnyMap& map, Visit visit) {
    visit(map.agents, ThingKind::Agent);
    visit(map.spawners, ThingKind::Spawner);
    visit(map.obstacles, ThingKind::Obstacle);
}

/// Where an agent, a spawner or an obstacle stands.
template <class Actor>
auto& homeOf(Actor& actor) {
    if constexpr (requires { actor.start; })
        return actor.start;
    else
        return actor.place;
}

/// Calls `visit(Place&)` for its home, its goal and its stops.
template <class Actor, class Visit>
void forEachPlace(Actor& actor, Visit visit) {
    visit(homeOf(actor));
    if constexpr (requires { actor.goal; }) {
        if (actor.goal)
            visit(*actor.goal);
        if (actor.behaviour)
            for (Stop& stop : actor.behaviour->stops)
                visit(stop.place);
    }
}

/// The ids of the chosen surfaces and of all that they carry. The world is never among them.
std::set<std::string> surfacesAboard(const draw::Stage& stage, const Refs& things);

} // namespace waywright::editor
