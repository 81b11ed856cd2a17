#pragma once

#include "mesh/wall_query.h"

#include <waywright/nav/path.h>
#include <waywright/navmesh/baked_surface.h>
#include <waywright/navmesh/world.h>

namespace waywright::detail::mesh {

/// A point at which a corridor starts, bends, crosses a seam or ends, in the coordinates of its section.
struct Corner {
    Vec2 at;          ///< The point to steer for: clear of walls and dear terrain, and right of oncoming traffic.
    Vec2 taut;        ///< Where the cheapest path runs.
    double along = 0; ///< The distance from the start, over all sections.
    float maxSpeed = std::numeric_limits<float>::infinity(); ///< At which a vehicle can take the bends from here on.
    SurfaceIndex surface = 0;                                ///< The surface that the corridor comes over to get here.
    std::uint32_t seam = none; ///< An index into PathCorridor::seams, if it crosses one here.
};

/// The part of a corridor between two portals: the corners from `first` to `last`, inclusive. It runs on over seams,
/// in the coordinates of the surface on which it starts.
struct Section {
    SurfaceIndex surface = 0;
    std::uint32_t first = 0;
    std::uint32_t last = 0;
    std::uint32_t portal = none; ///< The portal at its end.
    Segment entrance;            ///< Where the agent may enter that portal.
    Segment exit;                ///< Where it then comes out, at the same fraction, on the next section's surface.
};

/// A place at which the corridor goes between two walls, or through a portal.
struct Gate {
    std::uint64_t key = 0; ///< The same for all agents that cross it. The lowest bit gives the direction.
    double along = 0;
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

/// A gap between two walls that has room for a lane each way, but is narrow enough for a crowd to fill.
struct Narrows {
    Segment span; ///< From the left wall to the right, in the coordinates of its section.
    double along = 0;
    std::uint64_t key = 0; ///< As Gate::key.
};

/// A path prepared for steering. It is immutable, so copies of a run share it.
struct PathCorridor {
    PooledVector<Corner> points;
    PooledVector<Section> sections;
    PooledVector<Segment> seams;
    PooledVector<Gate> gates;
    PooledVector<Bottleneck> bottlenecks;
    PooledVector<Narrows> narrows;
    PooledVector<std::pair<double, std::uint32_t>> portals; ///< Each seam and portal, with the distance along to it.
    std::uint32_t lastWalk = 0; ///< The first section from which only doorways lie before the end.
    Location end;
    bool isPartial = false;
    double shortfall = 0; ///< From the end to the goal. Infinite unless it is only the agent's size that keeps it away.
    std::shared_ptr<const WeldedWorld> weldedWorld; ///< The welded seams that it was made for.

    double length() const { return points.back().along; }
    /// A point of a section, in the coordinates of one of the surfaces that it runs over.
    Location locationOf(const Section& section, SurfaceIndex surface, Vec2 point) const;
};

/// What the parts of a corridor are built from.
struct CorridorInputs {
    const World& world;
    const std::shared_ptr<const WeldedWorld>& weldedWorld;
    const AgentParams& params;
    WallQueryScratch& scratch;
    std::span<const double> walkerRadii; ///< As CrowdState::walkerRadii.

    WallQuery wallsOf(SurfaceIndex surface) const { return {world, weldedWorld.get(), surface, params, scratch}; }
    TerrainQuery terrainOf(SurfaceIndex surface) const {
        return {world, bakedOf(world, surface, params.type), params.type, scratch.flood};
    }
};

/// Returns the seam at which a leg ends, if the agent walks over it and does not take it as a portal.
const SeamJoint* endsOnSeam(const World& world, const WeldedWorld* weldedWorld, const Leg& leg);

/// There must be at least one leg.
PathCorridor makeCorridor(const CorridorInputs& inputs, std::span<const Leg> legs);
/// Makes a corridor of zero length.
PathCorridor stayAt(const Location& location);

// lanes.cpp
/// Returns the point for a walker to steer for in place of a bend of its path.
Vec2 offsetBend(const CorridorInputs& inputs, SurfaceIndex surface, Vec2 before, Vec2 bend, Vec2 after);
/// Moves the evenly spaced corners of a vehicle's section into the right-hand lane, and sets their speeds.
void layLane(const CorridorInputs& inputs, const Section& section, std::span<Corner> corners);

// bottlenecks.cpp
/// Fills in the corridor's gates, bottlenecks and narrows.
void findBottlenecks(const CorridorInputs& inputs, PathCorridor& corridor);

} // namespace waywright::detail::mesh
