#pragma once

#include "mesh/throng.h"

namespace waywright::detail::walking {

/// The ground that an agent is about to walk over.
struct Lane {
    std::vector<Vec2> points;
    double radius = 0;

    double distanceTo(Vec2 point) const;
};

/// The agent's lane on one surface: along its errand, or along the stage that it is on or about to begin. It has no
/// points if the agent is not bound there.
Lane laneOf(const Walker& walker, SurfaceIndex surface, bool alongErrand);

/// A place in plain sight at which the agent can stand clear of the lanes, as near as may be to `wanted`.
std::optional<Vec2> findRefugeNearby(const Context& context, const Walker& walker, std::span<const Lane> lanes,
                                     Vec2 wanted);

/// The nearest place at which `passer`, whose lane is the first, can get by the agent, however far that is. It lies
/// behind the passer if the agent is in a dead end.
std::optional<Vec2> findRefuge(const Context& context, const Walker& walker, std::span<const Lane> lanes,
                               const Walker& passer);

} // namespace waywright::detail::walking
