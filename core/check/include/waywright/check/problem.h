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
    ImportGuess,
    CheckFailed,
    SpeedWithoutCost,
};

/// An item of the map that a problem is about.
struct Subject {
    enum class Kind { Surface, Shape, Portal, Agent, Spawner, Check, Marker };

    Kind kind = Kind::Surface;
    std::string id;
    std::string surface; ///< For a shape, the id of its surface. Otherwise empty.

    bool operator==(const Subject&) const = default;
};

struct QuickFix {
    std::string name; ///< A label for a menu, such as "Add a door".
    /// Applies the fix to the map that was validated, which may since have had other quick fixes but no other edits.
    std::function<void(Map&)> apply;
};

/// A design fault that validate() found, or a saved check that failed.
struct Problem {
    Severity severity = Severity::Warning;
    ProblemKind kind = ProblemKind::ShapeCrossesItself;
    std::string message; ///< A sentence to show to the user.
    std::vector<Subject> subjects;
    Place place; ///< Where to look. It always names a surface, but may lie outside it.
    std::optional<QuickFix> fix;
};

/// The stable names that JSON and the command line use.
std::string_view nameOf(Severity severity);
std::string_view nameOf(ProblemKind kind);
std::string_view nameOf(Subject::Kind kind);

} // namespace waywright
