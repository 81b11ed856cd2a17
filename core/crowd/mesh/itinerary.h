#pragma once

#include "mesh/floor.h"

#include <waywright/nav/path.h>
#include <waywright/navmesh/baked_surface.h>
#include <waywright/navmesh/world.h>

namespace waywright::detail::walking {

/// Streams pass each other where there is this much room for each unit of two radii. At 2 they would fit, and jam.
inline constexpr double passingRoom = 2.9;

struct Waypoint {
    Vec2 at;          ///< Where to steer: clear of the corner, and to the right of oncoming traffic.
    Vec2 taut;        ///< Where the shortest path bends.
    double along = 0; ///< From the start, over all stages.
};

/// The waypoints on one surface.
struct Stage {
    SurfaceIndex surface = 0;
    std::uint32_t first = 0;
    std::uint32_t last = 0;
    std::uint32_t portal = none; ///< The one taken at its end.
    /// That portal is a seam to walk over. The last waypoint is then the next stage's second, as seen from here.
    bool isSeam = false;

    std::uint32_t lastOnSurface() const { return isSeam ? last - 1 : last; }
};

/// A pinch between walls, or a portal.
struct Gate {
    std::uint64_t key = 0; ///< The same for all who pass it. The last bit tells the two directions apart.
    double along = 0;
    double width = 0;
};

/// A stretch in which the agent may be unable to pass others.
struct Narrow {
    double from = 0;
    double to = 0;
    std::uint32_t firstGate = 0;
    std::uint32_t lastGate = 0;
    std::uint32_t timedStage = none; ///< The stage that ends here, if its portal is one that motion opens.
};

/// A path made ready for walking. It never changes, so the copies of a run share it.
struct Itinerary {
    std::vector<Waypoint> points;
    std::vector<Stage> stages;
    std::vector<Gate> gates;
    std::vector<Narrow> narrows;
    bool isPartial = false;
    std::shared_ptr<const WeldedWorld> weldedWorld; ///< The one that it was made for.

    Location end() const { return {stages.back().surface, points.back().at}; }
};

/// The joint at which a leg ends, if the agent walks over it and takes no portal.
const SeamJoint* endsOnSeam(const World& world, const WeldedWorld* weldedWorld, const Leg& leg);

/// The path must have a leg.
Itinerary makeItinerary(const World& world, std::shared_ptr<const WeldedWorld> weldedWorld, const Path& path,
                        const Build& build, FloorScratch& scratch);
/// The narrowest cross-section of the passage that a walk through these points is in, or next enters. There is none if
/// the walk ends first.
std::optional<Segment> passageAhead(const Floor& floor, std::span<const Vec2> points);
/// One that goes nowhere.
Itinerary stayAt(const Location& location);

} // namespace waywright::detail::walking
