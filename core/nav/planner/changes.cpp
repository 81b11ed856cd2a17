#include <waywright/nav/changes.h>
#include <waywright/nav/markers.h>
#include <waywright/navmesh/seams.h>
#include <waywright/navmesh/surface_changes.h>

#include <unordered_map>

namespace waywright {
namespace {

bool liesWithin(std::span<const Vec2> first, std::span<const Vec2> second, double reach) {
    for (std::size_t a = 0; a < first.size(); ++a)
        for (std::size_t b = 0; b < second.size(); ++b)
            if (squaredDistance(edgeOf(first, a), edgeOf(second, b)) <= reach * reach)
                return true;
    return contains(first, second.front()) || contains(second, first.front());
}

} // namespace

struct WorldChange::State {
    struct Patch {
        Box bounds;
        Polygon outline;
    };
    struct ChangedRegion {
        bool isWhole = false;
        std::vector<Patch> patches;

        bool isNear(std::span<const Vec2> area, double reach) const {
            const Box bounds = Box::around(area).grown(reach);
            return std::ranges::any_of(patches, [&](const Patch& patch) {
                return patch.bounds.overlaps(bounds) && liesWithin(area, patch.outline, reach);
            });
        }
    };

    World before;
    World after;
    std::unordered_map<SurfaceIndex, ChangedRegion> changedSurfaces; ///< Keyed by index in `after`.

    /// Calls `isNear(region)` if only a part of the surface changed.
    template <class IsNear>
    bool touchesSurface(const std::string& id, IsNear isNear) const {
        const auto surface = after.findSurface(id);
        if (!surface)
            return true;
        const auto found = changedSurfaces.find(*surface);
        return found != changedSurfaces.end() && (found->second.isWhole || isNear(found->second));
    }

    /// A change beyond a seam matters too: the leg keeps clear of the walls there, and its corridor reaches over.
    bool touchesAcrossSeams(const Leg& leg, double reach, double time) const {
        const detail::WorldData& world = after.data();
        const SurfaceIndex own = world.layout->surfaceIds.at(leg.surface);
        return std::ranges::any_of(changedSurfaces, [&](const auto& changed) {
            if (changed.first == own || !world.seams().mayJoin(own, changed.first))
                return false;
            const Transform across = detail::transformBetween(world, own, changed.first, time);
            return touchesLeg({.surface = world.map.surfaces[changed.first].id,
                               .points = across.apply(leg.points),
                               .left = across.apply(leg.left),
                               .right = across.apply(leg.right)},
                              reach);
        });
    }

    bool touchesLeg(const Leg& leg, double reach) const {
        return touchesSurface(leg.surface, [&](const ChangedRegion& changed) {
            for (std::size_t index = 1; index < leg.left.size(); ++index)
                if (changed.isNear(
                        std::array{leg.left[index - 1], leg.left[index], leg.right[index], leg.right[index - 1]},
                        reach))
                    return true;
            for (std::size_t index = 0; index < leg.points.size(); ++index)
                if (changed.isNear(std::array{leg.points[index > 0 ? index - 1 : 0], leg.points[index]}, reach))
                    return true;
            return false;
        });
    }

    bool touchesPortal(const std::string& id, double time) const {
        if (id.empty())
            return false;
        const auto earlier = before.data().layout->portalIds.find(id);
        const auto later = after.data().layout->portalIds.find(id);
        if (!earlier || !later)
            return true;
        const Portal& old = before.map().portals[*earlier];
        const Portal& now = after.map().portals[*later];
        return (&old != &now && old != now) || before.isOpen(*earlier, time) != after.isOpen(*later, time);
    }

    bool touchesReason(const Reason& reason, double reach, double time) const {
        const Segment place = reason.gap.value_or(Segment{reason.place.at, reason.place.at});
        const auto isNear = [&](const ChangedRegion& changed) {
            return changed.isNear(std::array{place.a, place.b}, reach);
        };
        return touchesPortal(reason.portal, time) ||
               (!reason.place.surface.empty() && touchesSurface(reason.place.surface, isNear));
    }
};

WorldChange::WorldChange(const World& before, const World& after) {
    auto state = std::make_shared<State>(State{before, after, {}});
    for (const detail::SurfaceChange& change : detail::compareSurfaces(before.data(), after.data())) {
        State::ChangedRegion& changed = state->changedSurfaces[change.after];
        changed.isWhole = change.isWhole;
        for (const Box& box : change.boxes)
            changed.patches.push_back({box, cornersOf(box)});
        for (const auto& [index, outline] : change.outlines)
            changed.patches[index].outline = *outline;
    }
    state_ = std::move(state);
}

bool WorldChange::touches(const Path& path, double radius, double time) const {
    const double reach = radius + 1e-9;
    for (const Leg& leg : path.legs)
        if (state_->touchesLeg(leg, reach) || state_->touchesAcrossSeams(leg, reach, time) ||
            state_->touchesPortal(leg.portal, time))
            return true;
    const bool hasReason = path.status == PathStatus::Partial || path.status == PathStatus::Invalid;
    return hasReason && state_->touchesReason(path.reason, reach, time);
}

bool WorldChange::touchesMarkers(std::string_view tag) const {
    const auto isSameGoal = [](const Marker* one, const Marker* other) {
        return one->id == other->id && one->place == other->place;
    };
    return !tag.empty() && state_->before.map().markers != state_->after.map().markers &&
           !std::ranges::equal(markersTagged(state_->before, tag), markersTagged(state_->after, tag), isSameGoal);
}

} // namespace waywright
