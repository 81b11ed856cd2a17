#pragma once

#include <waywright/geometry/vec2.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace waywright {

/// Finds an agent of one crowd in constant time. It goes stale when the agent leaves, and is never given to another.
/// It also works in copies and saves of that crowd. No handle is 0.
enum class AgentHandle : std::uint64_t {};

/// An agent as an argument: its handle or its id.
struct AgentRef {
    AgentRef(AgentHandle agent) : handle(agent) {}
    AgentRef(std::string_view agent) : id(agent) {}
    AgentRef(const std::string& agent) : id(agent) {}
    AgentRef(const char* agent) : id(agent) {}

    std::optional<AgentHandle> handle;
    std::string_view id;
};

/// What a game may set for an agent of the mesh solver, beside its AgentTraits.
struct AgentOptions {
    std::optional<double> radius; ///< It overrides the type's.
    /// An agent avoids those whose `avoidanceLayers` share a bit with its `avoidanceMask`, and walks through the rest.
    std::uint32_t avoidanceLayers = 1;
    std::uint32_t avoidanceMask = ~0U;
    /// The crowd gives the agent a velocity but leaves it where it is. The game's own controller moves it, and calls
    /// Crowd::setPosition(). Only portals still move it.
    bool isMovedByGame = false;

    bool operator==(const AgentOptions&) const = default;
};

enum class CrowdEventKind {
    Spawned,
    Arrived, ///< It has reached its goal, a stop of its behaviour, or its leader.
    CutOff,
    Stuck,
    EnteredPortal,
    LeftPortal,
    ChangedMode, ///< It has gone from one movement mode to another, as from walking to swimming.
    Departed,    ///< A spawned agent has left the crowd at its goal, so its handle is stale.
};

/// Something that happened to an agent during a step.
struct CrowdEvent {
    CrowdEventKind kind = CrowdEventKind::Spawned;
    AgentHandle agent{};
    double seconds = 0; ///< The time at which that step ended.
    std::string portal; ///< The id of the portal that it entered or left. Otherwise empty.

    bool operator==(const CrowdEvent&) const = default;
};

} // namespace waywright
