#pragma once

#include <waywright/geometry/box.h>
#include <waywright/replay/timeline.h>

namespace waywright {

enum class BreakKind { Stuck, Replan, Portal, Area, Density };

/// A condition that pauses a run.
struct Breakpoint {
    BreakKind kind = BreakKind::Stuck;
    std::string agent;   ///< The id of the agent to watch, or empty for any.
    std::string portal;  ///< For Portal: the portal's id, or empty for any.
    std::string surface; ///< For Area: the surface's id. If empty, `area` is in world coordinates, on any surface.
    Box area;
    double density = 0; ///< For Density: it triggers when the density in an agent's cell exceeds this.

    /// Returns text such as `any agent takes "gate"`.
    std::string describe() const;
    bool operator==(const Breakpoint&) const = default;
};

struct BreakHit {
    std::size_t breakpoint = 0; ///< An index into BreakWatch::breakpoints().
    std::string agent;
    std::string message;
};

/// Tests breakpoints by comparing each frame of a run with the one before. Create a new one after a seek.
class BreakWatch {
public:
    BreakWatch(std::vector<Breakpoint> breakpoints, const Crowd& crowd);

    const std::vector<Breakpoint>& breakpoints() const { return breakpoints_; }
    /// Call it after each step. Returns the first breakpoint whose condition became true in that step.
    std::optional<BreakHit> check(const Timeline& timeline);

private:
    std::vector<Breakpoint> breakpoints_;
    /// For each breakpoint, the serials of the agents that met its condition in the last frame.
    std::vector<std::vector<std::size_t>> meeting_;
};

} // namespace waywright
