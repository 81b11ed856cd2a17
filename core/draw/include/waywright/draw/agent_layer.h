#pragma once

#include <waywright/draw/agents.h>
#include <waywright/draw/fixtures.h>
#include <waywright/survey/agent_story.h>

namespace waywright::draw {

/// The input for drawing everything that stands on the ground at one moment.
struct AgentLayer {
    const World* world = nullptr; ///< Optional. It tells which portals are closed.
    LockContext access;
    std::string focus;                 ///< The id of the selected agent, or empty.
    const CrowdFrame* frame = nullptr; ///< If null, the agents are drawn at their starts.
    const AgentStory* story = nullptr; ///< Optional debug details of one agent in `frame`.
};

/// Draws the density, then markers, names, portals, spawners, obstacles and agents.
void drawAgentLayer(DrawList& list, const PosedMap& posedMap, const AgentLayer& agents, const Viewport& viewport);

} // namespace waywright::draw
