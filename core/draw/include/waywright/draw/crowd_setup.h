#pragma once

#include <waywright/crowd/crowd_agent.h>
#include <waywright/draw/stage.h>

namespace waywright::draw {

/// The spawners with their goals, the obstacles' routes, and the round of the agent whose id is `focus`.
void drawCrowdSetup(DrawList& list, const Stage& stage, std::string_view focus, const Viewport& viewport);
/// The obstacles where a run has them, or with no run where the map does.
void drawObstacles(DrawList& list, const Stage& stage, const std::vector<CrowdObstacle>* running,
                   const Viewport& viewport);

} // namespace waywright::draw
