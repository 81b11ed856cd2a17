#pragma once

#include "mesh/avoidance.h"
#include "mesh/walker.h"
#include "solver.h"

#include <waywright/nav/leg_splitter.h>
#include <waywright/nav/navigator.h>
#include <waywright/nav/seam_welder.h>

namespace waywright::detail::walking {

/// What a watched agent made of its last tick.
struct Deliberation {
    std::uint32_t agent = none;
    bool hasSteered = false;
    Vec2 wish;     ///< The velocity that it wanted, having steered round those in its way.
    Vec2 velocity; ///< The nearest to that which walls and neighbours allowed.
    Blocker blocker;
};

/// The agents of a run, and what they know of each other.
struct Throng {
    std::vector<Walker> walkers;
    Neighbours neighbours;
    std::vector<CrowdObstacle> standingObstacles; ///< The hard ones.
    Deliberation watched;                         ///< Only in a copy that is being explained.
    double nextSurvey = 0;
    double widest = 0; ///< The largest radius that an agent has had.
    double now = 0;
    double tick = 0; ///< The seconds that agents move for at once: a step, or an equal part of a long one.
};

/// One thread's working memory.
struct Scratch {
    /// A disc that is not going anywhere, to be walked round.
    struct Post {
        Vec2 offset;
        double reach = 0;
        Blocker who;
        Vec2 course; ///< The unit vector along which an obstacle travels, or zero.
    };

    FloorScratch floor;
    SeamWelder welder;
    LegSplitter splitter;
    Navigator navigator;
    PathQuery query;
    Path path;
    std::vector<Segment> walls;
    std::vector<SpeedLimit> limits;
    std::vector<const Body*> near;
    std::vector<Post> posts;
};

/// What each part of the solver works with.
struct Context {
    const Scene& scene;
    Throng& throng;
    Scratch& scratch;

    Floor floorOf(const Walker& walker) const {
        return {*walker.baked, walker.weldedWorld.get(), walker.location.surface, walker.radius(), scratch.floor};
    }
    std::uint32_t indexOf(const Walker& walker) const {
        return static_cast<std::uint32_t>(&walker - throng.walkers.data());
    }
};

} // namespace waywright::detail::walking
