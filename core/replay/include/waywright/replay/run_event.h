#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace waywright {

enum class RunEventKind : std::uint8_t { Arrival, Replan, Portal, Wait, Stuck };

/// The names that the command line uses, in the order of the enum.
inline constexpr std::array<std::string_view, 5> runEventNames{"arrival", "replan", "portal", "wait", "stuck"};

/// Something that befell an agent in the step that led to a frame.
struct RunEvent {
    std::int64_t frame = 0;
    RunEventKind kind = RunEventKind::Arrival;
    std::string agent;
    std::string other; ///< The portal, or what it waits for. May be empty.

    /// What the agent does, without its name, such as `takes "gate"`.
    std::string deed() const;
    bool operator==(const RunEvent&) const = default;
};

/// What a recording keeps of every frame.
struct FrameSummary {
    std::uint64_t hash = 0;     ///< Of where each agent is and what it is doing.
    double seconds = 0;         ///< Simulated.
    float stepSeconds = 0;      ///< Of wall time, for the step that led here.
    std::uint32_t arrivals = 0; ///< So far.
    std::uint32_t waiting = 0;  ///< The stuck too.
    std::uint32_t stuck = 0;
    std::uint8_t events = 0; ///< A bit for each RunEventKind that happened.
};

} // namespace waywright
