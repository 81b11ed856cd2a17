#pragma once

#include "mesh/wall_query.h"

#include <waywright/nav/path.h>
#include <waywright/navmesh/baked_surface.h>
#include <waywright/navmesh/world.h>

namespace waywright::detail::mesh {

/// Opposing streams can pass where the width is this many times the sum of two radii. At 2 they would fit, but jam.
inline constexpr double passingWidthFactor = 2.9;

/// A point at which a corridor starts, bends or ends.
struct Corner {
    Vec2 at;          ///< The point to steer for: clear of the wall, and to the right of oncoming traffic.
    Vec2 taut;        ///< Where the shortest path bends.
    double along = 0; ///< The distance from the start, over all sections.
};

/// The part of a corridor on one surface: the corners from `first` to `last`, inclusive.
struct Section {
    SurfaceIndex surface = 0;
    std::uint32_t first = 0;
    std::uint32_t last = 0;
    std::uint32_t portal = none; ///< The portal at its end.
    /// That portal is a seam to walk over. The last corner is then the next section's second, in these coordinates.
    bool isSeam = false;

    std::uint32_t lastOnSurface() const { return isSeam ? last - 1 : last; }
};

/// A narrow navmesh edge or a portal that the corridor crosses.
struct Gate {
    std::uint64_t key = 0; ///< The same for all agents that cross it. The lowest bit gives the direction.
    double along = 0;
    double width = 0;
};

/// A stretch of the corridor in which the agent may be unable to pass others. `from` and `to` are distances along it.
struct Bottleneck {
    double from = 0;
    double to = 0;
    std::uint32_t firstGate = 0;
    std::uint32_t lastGate = 0;
    /// The section that ends here, if its portal opens and closes with a moving object.
    std::uint32_t timedSection = none;
};

/// A path prepared for steering: its corners and bottlenecks. It is immutable, so copies of a run share it.
struct PathCorridor {
    std::vector<Corner> points;
    std::vector<Section> sections;
    std::vector<Gate> gates;
    std::vector<Bottleneck> bottlenecks;
    bool isPartial = false;
    std::shared_ptr<const WeldedWorld> weldedWorld; ///< The welded seams that it was made for.

    Location end() const { return {sections.back().surface, points.back().at}; }
};

/// Returns the seam at which a leg ends, if the agent walks over it and does not take it as a portal.
const SeamJoint* endsOnSeam(const World& world, const WeldedWorld* weldedWorld, const Leg& leg);

/// The path must have at least one leg.
PathCorridor makeCorridor(const World& world, std::shared_ptr<const WeldedWorld> weldedWorld, const Path& path,
                          const AgentParams& params, WallQueryScratch& scratch);
/// The narrowest cross-section of the passage that this polyline is in or enters next, if it crosses any navmesh edge.
std::optional<Segment> passageAhead(const WallQuery& wallQuery, std::span<const Vec2> points);
/// Makes a corridor of zero length.
PathCorridor stayAt(const Location& location);

} // namespace waywright::detail::mesh
