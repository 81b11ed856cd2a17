#pragma once

#include <waywright/crowd/crowd_agent.h>
#include <waywright/draw/posed_map.h>

namespace waywright::draw {

/// The spawners with their goals, the obstacles' routes, and the round of the agent whose id is `focus`.
void drawCrowdSetup(DrawList& list, const PosedMap& posedMap, std::string_view focus, const Viewport& viewport);
/// The obstacles where a run has them, or with no run where the map does.
void drawObstacles(DrawList& list, const PosedMap& posedMap, const std::vector<CrowdObstacle>* running,
                   const Viewport& viewport);

} // namespace waywright::draw
