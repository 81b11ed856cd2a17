#include "world_repairer.h"

#include <waywright/base/text.h>
#include <waywright/navmesh/surface_changes.h>

#include <map>

namespace waywright::detail {
namespace {

bool isOnOrBeside(const Surface& surface, Vec2 point) {
    constexpr double tolerance = 1e-6;
    return surface.covers(point) || distance(nearestOnBorder(surface.border(), point), point) <= tolerance;
}

Result<> checkEnd(const Portal& portal, const PortalEnd& end, const Surface& surface) {
    if (isOnOrBeside(surface, end.span.a) && isOnOrBeside(surface, end.span.b))
        return {};
    return Error{{}, "portal " + inQuotes(portal.id), "an end is off its surface " + inQuotes(surface.id)};
}

/// Finds the overlapping lots and the portal ends off their surface that an edit introduces.
class PlacementChecker {
public:
    PlacementChecker(const WorldData& before, const Map& after)
        : before_(before), after_(after), surfaces_(before.map.surfaces, after.surfaces) {
        for (const ListChange::Item& item : surfaces_.written)
            written_.emplace(after.surfaces[item.after].id, &after.surfaces[item.after]);
    }

    Result<> check() {
        for (const ListChange::Item& item : surfaces_.written)
            if (verdict_)
                checkSurface(after_.surfaces[item.after]);
        const ListChange portals(before_.map.portals, after_.portals);
        for (const ListChange::Item& item : portals.written)
            if (verdict_)
                checkPortal(after_.portals[item.after]);
        return verdict_;
    }

private:
    /// The surface must be on the edited map.
    const Surface& surfaceNamed(std::string_view id) const {
        const auto found = written_.find(id);
        return found != written_.end() ? *found->second : before_.map.surfaces[before_.layout->surfaceIds.at(id)];
    }

    void checkRoomFor(const Surface& lot) {
        constexpr double tolerance = 1e-6;
        const Polygon border = cutOf(lot);
        const auto avoid = [&](const Surface& other) {
            if (verdict_ && &other != &lot && other.kind == SurfaceKind::Lot && other.parent == lot.parent &&
                convexOverlap(border, cutOf(other), tolerance))
                verdict_ = Error{{}, "lot " + inQuotes(lot.id), "it overlaps lot " + inQuotes(other.id)};
        };
        if (const auto parent = before_.layout->surfaceIds.find(lot.parent))
            for (const SurfaceIndex index : before_.layout->cuttersNear(*parent, Box::around(border)))
                if (!std::ranges::binary_search(surfaces_.removed, index))
                    avoid(surfaceNamed(before_.map.surfaces[index].id));
        for (const ListChange::Item& item : surfaces_.written)
            avoid(after_.surfaces[item.after]);
    }

    void checkSurface(const Surface& surface) {
        const auto index = before_.layout->surfaceIds.find(surface.id);
        const Surface* const old = index ? &before_.map.surfaces[*index] : nullptr;
        const bool keepsBorder = old && old->gridBounds() == surface.gridBounds() && old->outline == surface.outline;
        const bool stays =
            keepsBorder && old->kind == surface.kind && old->parent == surface.parent && old->pose == surface.pose;
        if (surface.kind == SurfaceKind::Lot && !stays)
            checkRoomFor(surface);
        if (!old || keepsBorder)
            return;
        for (const Portal& portal : after_.portals)
            for (const PortalEnd* end : {&portal.from, &portal.to})
                if (verdict_ && end->surface == surface.id && checkEnd(portal, *end, *old))
                    verdict_ = checkEnd(portal, *end, surface);
    }

    void checkPortal(const Portal& portal) {
        const auto index = before_.layout->portalIds.find(portal.id);
        if (index && before_.map.portals[*index].from == portal.from && before_.map.portals[*index].to == portal.to)
            return;
        for (const PortalEnd* end : {&portal.from, &portal.to})
            if (verdict_)
                verdict_ = checkEnd(portal, *end, surfaceNamed(end->surface));
    }

    const WorldData& before_;
    const Map& after_;
    ListChange surfaces_;
    std::map<std::string_view, const Surface*> written_; ///< The new and the edited surfaces.
    Result<> verdict_;
};

} // namespace

Result<> checkEdit(const WorldData& before, const Map& after) {
    const Result<> structure = before.checkChangeTo(after);
    return structure ? PlacementChecker(before, after).check() : structure;
}

} // namespace waywright::detail
