#pragma once

#include <waywright/geometry/box.h>
#include <waywright/replay/timeline.h>

namespace waywright {

enum class BreakKind { Stuck, Replan, Portal, Area, Density };

/// A reason to stop a run.
struct Breakpoint {
    BreakKind kind = BreakKind::Stuck;
    std::string agent;   ///< Empty for any.
    std::string portal;  ///< Empty for any.
    std::string surface; ///< That the area is on. Empty for the world's coordinates, on any surface.
    Box area;
    double density = 0; ///< To be passed in the cell of an agent.

    /// Such as `any agent takes "gate"`.
    std::string describe() const;
    bool operator==(const Breakpoint&) const = default;
};

struct BreakHit {
    std::size_t breakpoint = 0; ///< Its position in the list.
    std::string agent;
    std::string message;
};

/// Compares each frame of a run with the one before. After a seek, make a new one.
class BreakWatch {
public:
    BreakWatch(std::vector<Breakpoint> breakpoints, const Crowd& crowd);

    const std::vector<Breakpoint>& breakpoints() const { return breakpoints_; }
    /// Call it after each step. Tells of the first breakpoint whose condition has come to hold.
    std::optional<BreakHit> check(const Timeline& timeline);

private:
    std::vector<Breakpoint> breakpoints_;
    std::vector<std::vector<std::size_t>>
        meeting_; ///< For each, the serials of the agents that met it in the last frame.
};

} // namespace waywright
