#pragma once

#include <waywright/map/map.h>

#include <functional>

namespace waywright {

enum class Severity {
    Warning, ///< Probably not what the author meant.
    Error,   ///< Something on the map cannot work.
};

enum class ProblemKind {
    ShapeCrossesItself,
    LotsOverlap,
    PortalEndOffSurface,
    PortalEndInWall,
    PortalTooNarrow,
    PortalUnusable,
    PortalNeverOpens,
    NoWayIn,
    UnreachableIsland,
    StartOffMap,
    StartInWall,
    StartTooTight,
    GoalOffMap,
    GoalInWall,
    GoalTooTight,
    GoalUnreachable,
    MarkerOffMap,
    CheckFailed,
};

/// A thing of the map that a problem concerns.
struct Subject {
    enum class Kind { Surface, Shape, Portal, Agent, Spawner, Check, Marker };

    Kind kind = Kind::Surface;
    std::string id;
    std::string surface; ///< The one that a shape is on. Empty for the other kinds.

    bool operator==(const Subject&) const = default;
};

struct QuickFix {
    std::string name; ///< An order, such as "Add a door".
    /// Edits the map that was checked, or one that differs from it by other quick fixes alone.
    std::function<void(Map&)> apply;
};

struct Problem {
    Severity severity = Severity::Warning;
    ProblemKind kind = ProblemKind::ShapeCrossesItself;
    std::string message; ///< A sentence for people.
    std::vector<Subject> subjects;
    Place place; ///< It always names its surface, though it may lie outside it.
    std::optional<QuickFix> fix;
};

/// The names that JSON and the command line use. They never change.
std::string_view nameOf(Severity severity);
std::string_view nameOf(ProblemKind kind);
std::string_view nameOf(Subject::Kind kind);

} // namespace waywright
