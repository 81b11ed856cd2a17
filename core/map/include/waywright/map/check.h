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

/// Something that the author wants to stay true of the map. One that names a thing that is gone fails; it does not
/// break the map.
struct Check {
    static constexpr double maxSeconds = 36000; ///< Of a crowd run.

    std::string id; ///< Unique among the checks.
    CheckKind kind = CheckKind::Reachable;
    double limit = 0;   ///< The cost for CostUnder, and the seconds for AllArrive.
    std::string portal; ///< For UsesPortal and AvoidsPortal.

    // The path to ask for, as in PathQuery. AllArrive runs the map's crowd instead.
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
