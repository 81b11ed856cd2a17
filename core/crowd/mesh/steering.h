#pragma once

#include "mesh/throng.h"

namespace waywright::detail::walking {

/// An agent that is kept back for this many seconds counts as waiting, and asks others to make way.
inline constexpr double heldAfter = 0.3;

/// How far ahead an agent heeds others.
inline double lookoutOf(const Walker& walker) {
    return 4 * walker.stride() + walker.speed * 0.7;
}

/// Whether the two are in one queue, or walk much the same way.
inline bool goSameWay(const Body& one, const Body& other) {
    return (one.queue != 0 && one.queue == other.queue) || dot(one.bearing, other.bearing) > 0.6;
}

/// Which of two that go the same way is in front. It holds for just one of them.
bool isAhead(const Body& one, const Body& other);

/// Whether the two cannot both stand where their itineraries end.
bool wantSamePlace(const Walker& one, const Walker& other);

/// Turns the agent the shorter way, as far as it can in this time.
void turnToward(Walker& walker, Vec2 direction, double seconds);

/// Moves the agent for one tick. It reads only the bodies of the others, so all may move at once.
void steer(const Context& context, Walker& walker);

} // namespace waywright::detail::walking
