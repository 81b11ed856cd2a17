#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace waywright {

enum class RunEventKind : std::uint8_t { Arrival, Replan, Portal, Wait, Stuck };

/// The names that the command line uses, in the order of the enum.
inline constexpr std::array<std::string_view, 5> runEventNames{"arrival", "replan", "portal", "wait", "stuck"};

/// Something that happened to an agent in the step that led to `frame`.
struct RunEvent {
    std::int64_t frame = 0;
    RunEventKind kind = RunEventKind::Arrival;
    std::string agent;
    std::string other; ///< The id of the portal or the blocker. May be empty.

    /// Describes the event without the agent's name, such as `takes "gate"`.
    std::string deed() const;
    bool operator==(const RunEvent&) const = default;
};

/// The statistics that a Timeline keeps for every frame.
struct FrameSummary {
    std::uint64_t hash = 0;     ///< A hash of every agent's position and state.
    double seconds = 0;         ///< The simulated time.
    float stepSeconds = 0;      ///< The wall time of the step that led to this frame.
    std::uint32_t arrivals = 0; ///< The total up to this frame.
    std::uint32_t waiting = 0;  ///< This includes the stuck agents.
    std::uint32_t stuck = 0;
    std::uint8_t events = 0; ///< A bit for each RunEventKind that happened.
};

} // namespace waywright
