#pragma once

#include <waywright/crowd/crowd.h>
#include <waywright/crowd/decision.h>
#include <waywright/nav/path.h>
#include <waywright/survey/jam.h>

namespace waywright {

/// Debug details of one agent at one frame: where it has been, what it plans and what blocks it.
struct AgentStory {
    CrowdAgent agent;
    std::vector<std::vector<Location>> trail; ///< Its past positions, as one line per stretch between portals.
    Path way;                                 ///< Its planned path. Only the points, lengths and corridors are set.
    Decision decision;
    std::vector<Wait> jam;
};

/// Converts Crowd::plannedPath() to a Path, for AgentStory::way.
Path wayOf(const Crowd& crowd, std::size_t agent);

} // namespace waywright
