#include "inspection.h"

#include <waywright/base/text.h>

namespace waywright::detail {
namespace {

/// Finds the first fault of one portal. Locks are deliberate, so they are ignored.
class PortalCheck {
public:
    PortalCheck(Inspection& inspection, std::size_t index)
        : inspection_(inspection), types_(inspection.map.agentTypes), index_(index),
          portal_(inspection.map.portals[index]), name_("Portal " + inQuotes(portal_.id)) {}

    void run() {
        const auto user =
            firstType([&](std::size_t type) { return admits(portal_, types_[type]) && standsAtBoth(type); });
        // Other types' meshes are built only if the default type cannot pass.
        if (user != std::size_t{0}) {
            const std::size_t before = inspection_.problems.size();
            for (const auto end : {&Portal::from, &Portal::to})
                checkEnd(end, user.has_value());
            if (!user && inspection_.problems.size() == before)
                reportUnusable();
        }
        if (!inspection_.everOpens(index_))
            report(Severity::Warning, ProblemKind::PortalNeverOpens,
                   name_ + " never opens: its ends are always more than " + formatNumber(portal_.maxGap.value_or(0)) +
                       " apart.",
                   &Portal::from);
    }

private:
    using End = PortalEnd Portal::*;

    std::optional<std::size_t> firstType(const std::function<bool(std::size_t)>& suits) const {
        for (std::size_t type = 0; type < types_.size(); ++type)
            if (suits(type))
                return type;
        return std::nullopt;
    }

    Location along(End end, double fraction) const {
        return {inspection_.surfaceOf((portal_.*end).surface), (portal_.*end).span.at(fraction)};
    }

    bool anywhereOn(End end, const std::function<bool(const Location&)>& holds) const {
        return std::ranges::any_of(fractionsAlong(portal_),
                                   [&](double fraction) { return holds(along(end, fraction)); });
    }

    bool standsAtBoth(std::size_t type) { return !inspection_.crossings(portal_, type).empty(); }

    bool standsAt(End end, std::size_t type) {
        return anywhereOn(end, [&](const Location& at) { return inspection_.standAt(type, at).has_value(); });
    }

    Problem& report(Severity severity, ProblemKind kind, std::string message, End end) {
        return inspection_.problems.emplace_back(Problem{severity,
                                                         kind,
                                                         std::move(message),
                                                         {{Subject::Kind::Portal, portal_.id}},
                                                         inspection_.placeOf(along(end, 0.5))});
    }

    void checkEnd(End end, bool isUsed) {
        const Surface& surface = inspection_.map.surfaces[along(end, 0).surface];
        const auto touchesGround = [&](std::size_t type) {
            return anywhereOn(end, [&](const Location& at) {
                return inspection_.fitNear(type, at, 0.01 * surface.cellSize, 0.0).has_value();
            });
        };
        if (standsAt(end, 0) || firstType(touchesGround))
            return;
        const bool isOff = !anywhereOn(end, [&](const Location& at) { return surface.covers(at.at); });
        std::string message = name_ + (isOff ? " ends outside " : " ends in a wall of ") + inQuotes(surface.id);
        message += isUsed ? ", where only some agent types reach it." : ".";
        Problem& problem =
            report(isUsed ? Severity::Warning : Severity::Error,
                   isOff ? ProblemKind::PortalEndOffSurface : ProblemKind::PortalEndInWall, message, end);

        constexpr double reachInCells = 8;
        const End other = end == &Portal::from ? &Portal::to : &Portal::from;
        const std::size_t type = firstType([&](std::size_t each) { return standsAt(other, each); }).value_or(0);
        const Location middle = along(end, 0.5);
        const Location nearest{middle.surface, surface.gridBounds().clamp(middle.at)};
        if (const auto ground = inspection_.fitNear(type, nearest, reachInCells * surface.cellSize))
            problem.fix = fixOf("Move the end to open ground", &Map::portals, index_,
                                [end, shift = *ground - middle.at](Portal& portal) {
                                    Segment& span = (portal.*end).span;
                                    span = {span.a + shift, span.b + shift};
                                });
    }

    void reportUnusable() {
        const auto type = firstType([&](std::size_t each) { return standsAtBoth(each); });
        if (!type) {
            report(Severity::Warning, ProblemKind::PortalUnusable,
                   name_ + " is of no use: no agent type has room and ground at both its ends.", &Portal::from);
            return;
        }
        const double needed = 2 * types_[*type].radius;
        report(Severity::Error, ProblemKind::PortalTooNarrow,
               name_ + " is " + formatNumber(portal_.width.value_or(0)) +
                   " wide, too narrow for every agent type that can reach it. " + inQuotes(types_[*type].id) +
                   " needs " + formatNumber(needed) + ".",
               &Portal::from)
            .fix = fixOf("Widen it to " + formatNumber(needed), &Map::portals, index_,
                         [needed](Portal& portal) { portal.width = needed; });
    }

    Inspection& inspection_;
    const std::vector<AgentType>& types_;
    std::size_t index_;
    const Portal& portal_;
    std::string name_;
};

} // namespace

void checkPortals(Inspection& inspection) {
    const std::size_t count = inspection.map.portals.size();
    for (std::size_t index = 0; index < count && inspection.reportProgress(index, count); ++index)
        PortalCheck(inspection, index).run();
}

} // namespace waywright::detail
