#pragma once

#include <waywright/draw/agents.h>
#include <waywright/draw/fixtures.h>
#include <waywright/survey/agent_story.h>

namespace waywright::draw {

/// All that stands on the ground at one moment.
struct AgentLayer {
    const World* world = nullptr; ///< Tells which portals are closed, if it is given.
    Access access;
    std::string focus;                 ///< An agent's id, or empty.
    const CrowdFrame* frame = nullptr; ///< Without one, the agents are where the map starts them.
    const AgentStory* story = nullptr; ///< Of an agent in that frame.
};

/// The frame's density, then names, portals, spawners, obstacles and agents.
void drawAgentLayer(DrawList& list, const PosedMap& posedMap, const AgentLayer& agents, const Viewport& viewport);

} // namespace waywright::draw
