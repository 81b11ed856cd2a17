#pragma once

#include <waywright/crowd/crowd_agent.h>
#include <waywright/draw/posed_map.h>

namespace waywright::draw {

/// Draws the goal areas, the spawners with their goals, the obstacles' routes, and the stops of the agent `focus`.
void drawCrowdSetup(DrawList& list, const PosedMap& posedMap, std::string_view focus, const Viewport& viewport);
/// Draws the obstacles in `running`, or at their places in the map if that is null.
void drawObstacles(DrawList& list, const PosedMap& posedMap, const std::vector<CrowdObstacle>* running,
                   const Viewport& viewport);

} // namespace waywright::draw
