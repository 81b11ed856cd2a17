#pragma once

#include <waywright/crowd/crowd.h>
#include <waywright/crowd/decision.h>
#include <waywright/nav/path.h>
#include <waywright/survey/jam.h>

namespace waywright {

/// Why one agent is where it is, at one frame.
struct AgentStory {
    CrowdAgent agent;
    std::vector<std::vector<Location>> trail; ///< A line for each stretch between portals.
    Path way; ///< The legs that it means to walk, with their lengths and corridors alone.
    Decision decision;
    std::vector<Wait> jam;
};

/// Crowd::plannedPath() as AgentStory::way has it.
Path wayOf(const Crowd& crowd, std::size_t agent);

} // namespace waywright
