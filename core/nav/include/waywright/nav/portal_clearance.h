#pragma once

#include <waywright/navmesh/world.h>

#include <vector>

namespace waywright::detail {

/// Takes positions along a portal's spans, as fractions from 0 to 1, and keeps those at which the walls round a seam
/// leave room for the agent type. For a seam it also tries the middle of each opening, since a gap that only just fits
/// can lie between any two samples. Any other portal keeps all the fractions.
std::vector<double> fractionsWithClearance(const World& world, std::uint32_t portal, std::size_t agentType,
                                           std::vector<double> fractions);

} // namespace waywright::detail
