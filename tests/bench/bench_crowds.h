#pragma once

#include "bench_maps.h"

#include <waywright/crowd/crowd.h>

namespace waywright::bench {

/// Between cells that are joined to `origin`. No two share a start or a goal.
std::vector<Segment> crowdTrips(const Map& map, Vec2 origin, std::size_t count);

/// A point that is on no small island.
Vec2 mainlandOf(const BenchMap& subject);

World worldWithTrips(Map map, std::span<const Segment> trips);

Crowd startedCrowd(const World& world, const CrowdSettings& settings);

const BenchMap& namedOrLargest(const std::vector<BenchMap>& maps, std::string_view name);

} // namespace waywright::bench
