#pragma once

#include "mesh/throng.h"

namespace waywright::detail::walking {

/// What the soft obstacles, and all agents but `except`, add up to at a point.
double densityAt(const Scene& scene, const Throng& throng, const Location& location, std::uint32_t except = none);

/// Finds the places where agents are held up, and offers another way to those who are heading for one. It also finds
/// a way for those whom an obstacle bars, or who have got nowhere for long.
void shunCrowds(const Context& context);

} // namespace waywright::detail::walking
