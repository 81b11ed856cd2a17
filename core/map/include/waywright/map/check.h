#pragma once

#include <waywright/map/agent.h>
#include <waywright/map/path_mode.h>

#include <optional>
#include <string>
#include <vector>

namespace waywright {

enum class CheckKind { Reachable, Unreachable, CostUnder, UsesPortal, AvoidsPortal, AllArrive };

/// The names that files and the command line use, in the order of the enum.
inline constexpr std::array<std::string_view, 6> checkKindNames{"reachable",   "unreachable",   "cost-under",
                                                                "uses-portal", "avoids-portal", "all-arrive"};

/// A regression test that is saved with the map. If it names something that no longer exists, the check fails but the
/// map stays valid.
struct Check {
    static constexpr double maxSeconds = 36000; ///< The longest `limit` for AllArrive.

    std::string id; ///< Unique among the checks.
    CheckKind kind = CheckKind::Reachable;
    double limit = 0;   ///< The cost for CostUnder, and the seconds for AllArrive.
    std::string portal; ///< The portal's id, for UsesPortal and AvoidsPortal.

    // The path query, with the same meanings as in PathQuery. AllArrive ignores it and runs the map's crowd.
    Place from;
    Place to;
    std::string agent;
    std::optional<double> radius;
    PathMode mode = PathMode::Fast;
    double snap = 0;
    std::vector<std::string> lock;
    double time = 0;

    UnknownFields unknown;

    bool isOfPath() const { return kind != CheckKind::AllArrive; }
    bool hasLimit() const { return kind == CheckKind::CostUnder || kind == CheckKind::AllArrive; }
    bool hasPortal() const { return kind == CheckKind::UsesPortal || kind == CheckKind::AvoidsPortal; }
    bool operator==(const Check&) const = default;
};

} // namespace waywright
