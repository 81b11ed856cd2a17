#pragma once

#include "mesh/throng.h"

namespace waywright::detail::walking {

// These change only the walker that they are given, so several may run at once.

/// A way to the goal, from where the agent is or will come out of its portal.
Itinerary findItinerary(const Context& context, const Walker& walker, std::size_t agent);
void adopt(const Context& context, Walker& walker, std::shared_ptr<const Itinerary> itinerary);
/// Finds an itinerary and adopts it.
void plan(const Context& context, Walker& walker);
/// The same in the middle of a journey, where it counts as a replan.
void planAgain(const Context& context, Walker& walker);
/// Moves on to the next waypoint when it is time, and finds the way back to one that is out of sight.
void followItinerary(const Context& context, Walker& walker);
/// Finds a detour to where the agent is bound, or a new itinerary if that would lead far round.
void mendWay(const Context& context, Walker& walker);
/// Ends an errand.
void resume(const Context& context, Walker& walker);

/// How far it is to the end of the detour.
double lengthToDestination(const Walker& walker);
/// The points that the agent has yet to walk through on a stage, from where it is or will begin the stage.
std::vector<Vec2> pointsLeft(const Walker& walker, std::uint32_t stage);

/// Sets every field that planning uses.
void fillQuery(const Context& context, const Walker& walker, std::size_t agent, PathQuery& query);

} // namespace waywright::detail::walking
