#include "world_baker.h"

#include <waywright/base/text.h>
#include <waywright/map/structure.h>
#include <waywright/navmesh/surface_changes.h>

namespace waywright::detail {
namespace {

Result<> checkRoomFor(const Map& map, const Surface& lot) {
    constexpr double tolerance = 1e-6;
    const Polygon border = cutOf(lot);
    for (const Surface& other : map.surfaces)
        if (&other != &lot && other.kind == SurfaceKind::Lot && other.parent == lot.parent &&
            convexOverlap(border, cutOf(other), tolerance))
            return Error{{}, "lot " + inQuotes(lot.id), "it overlaps lot " + inQuotes(other.id)};
    return {};
}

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
    PlacementChecker(const WorldData& before, const Map& after) : before_(before), after_(after) {}

    Result<> check() {
        after_.surfaces.forEachUnshared(before_.map.surfaces, [&](std::size_t index) {
            if (verdict_ && index < after_.surfaces.size())
                checkSurface(after_.surfaces[index]);
        });
        after_.portals.forEachUnshared(before_.map.portals, [&](std::size_t index) {
            if (verdict_ && index < after_.portals.size())
                checkPortal(after_.portals[index]);
        });
        return verdict_;
    }

private:
    void checkSurface(const Surface& surface) {
        const auto index = before_.layout->surfaceIds.find(surface.id);
        const Surface* const old = index ? &before_.map.surfaces[*index] : nullptr;
        const bool keepsBorder = old && old->gridBounds() == surface.gridBounds() && old->outline == surface.outline;
        const bool stays =
            keepsBorder && old->kind == surface.kind && old->parent == surface.parent && old->pose == surface.pose;
        if (surface.kind == SurfaceKind::Lot && !stays)
            verdict_ = checkRoomFor(after_, surface);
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
            if (const auto surface = indexOfId(after_.surfaces, end->surface); surface && verdict_)
                verdict_ = checkEnd(portal, *end, after_.surfaces[*surface]);
    }

    const WorldData& before_;
    const Map& after_;
    Result<> verdict_;
};

} // namespace

Result<> checkEdit(const WorldData& before, const Map& after) {
    const Result<> structure = checkChange(before.map, after);
    return structure ? PlacementChecker(before, after).check() : structure;
}

} // namespace waywright::detail
