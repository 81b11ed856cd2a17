#pragma once

#include <waywright/map/map.h>

namespace waywright {

/// Rounds to six decimals, so that after a transform a file holds 12.5 and not 12.499999999999998.
double tidy(double value);
Vec2 tidy(Vec2 point);

/// Returns `wanted`, or an unused symbol if a terrain already has that one.
std::string freeSymbol(const std::vector<Terrain>& terrains, std::string wanted);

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

/// Returns the initial place of an agent, spawner, obstacle or marker.
template <class Actor>
auto& homeOf(Actor& actor) {
    if constexpr (requires { actor.start; })
        return actor.start;
    else
        return actor.place;
}

/// Calls `visit(Place&)` for the actor's initial place, its goal and its stops.
template <class Actor, class Visit>
void forEachPlace(Actor& actor, Visit visit) {
    visit(homeOf(actor));
    if constexpr (requires { actor.goal; }) {
        if (actor.goal)
            visit(*actor.goal);
        if (actor.behaviour)
            for (auto& stop : actor.behaviour->stops)
                visit(stop.place);
    }
}

} // namespace waywright
