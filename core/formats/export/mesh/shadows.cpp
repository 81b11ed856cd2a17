#include "export/mesh/shadows.h"

#include "export/mesh/half_edge_mesh.h"

#include <waywright/geometry/box_index.h>

#include <map>

namespace waywright::exports {
namespace {

constexpr double hair = 4 * detail::weldSnap;

/// The open stretches of the slits, each with the covered ground on its right.
std::vector<Segment> screensOf(std::span<const detail::SeamJoint* const> forks, SurfaceIndex surface) {
    std::vector<Segment> screens;
    for (const detail::SeamJoint* fork : forks) {
        const std::size_t side = fork->surfaces[0] == surface ? 0 : 1;
        const double size = distance(fork->cuts[0].a, fork->cuts[0].b);
        for (const auto& [start, end] : fork->openings) {
            Segment& screen =
                screens.emplace_back(Segment{fork->cuts[side].at(start / size), fork->cuts[side].at(end / size)});
            if (side == 0)
                std::swap(screen.a, screen.b);
        }
    }
    return screens;
}

/// The stretch along the margin that the screen hides.
std::optional<std::pair<double, double>> shadowOn(const Margin& margin, const Segment& screen) {
    const Segment local{margin.local(screen.a), margin.local(screen.b)};
    const auto inside = clip(local, margin.box);
    if (!inside)
        return std::nullopt;
    const double start = std::min(local.at(inside->first).x, local.at(inside->second).x);
    const double end = std::max(local.at(inside->first).x, local.at(inside->second).x);
    const Vec2 base = margin.origin + margin.along() * ((start + end) / 2);
    if (end - start < hair || orient(screen.a, screen.b, base) < hair * distance(screen.a, screen.b))
        return std::nullopt;
    return std::pair(start, end);
}

/// Shortens the margin to the part of its wall that is in front of the screen's line.
void keepInFront(Margin& margin, const Segment& screen) {
    const auto depthAt = [&](double along) {
        return -HalfPlane::rightOf(screen).excess(margin.origin + margin.along() * along) - hair;
    };
    const double first = depthAt(margin.box.min.x);
    const double last = depthAt(margin.box.max.x);
    if (first > 0 && last > 0)
        margin.box.max.x = margin.box.min.x;
    else if (first > 0 || last > 0)
        (first > 0 ? margin.box.min : margin.box.max).x =
            std::lerp(margin.box.min.x, margin.box.max.x, first / (first - last));
}

} // namespace

void cutShadows(MarginCover& cover, std::span<const detail::SeamJoint* const> forks, SurfaceIndex surface,
                const std::function<SurfaceIndex(detail::TriangleId)>& surfaceOf, const Erosion& erosion) {
    const std::vector<Segment> screens = screensOf(forks, surface);
    Box bounds;
    for (const Segment& screen : screens)
        bounds.add(Box::around(screen.a, screen.b));
    if (bounds.empty())
        return;
    detail::BoxIndex index(bounds, screens.size());
    for (std::uint32_t screen = 0; screen < screens.size(); ++screen)
        index.set(screen, Box::around(screens[screen].a, screens[screen].b));

    std::multimap<std::uint32_t, std::uint32_t> offcuts;
    std::map<std::uint32_t, std::uint32_t> onDecks;
    const auto count = static_cast<std::uint32_t>(cover.margins.size());
    for (std::uint32_t number = 0; number < count; ++number) {
        const Margin whole = cover.margins[number];
        if (surfaceOf(whole.start) != surface)
            continue;
        std::vector<std::pair<double, double>> shadows;
        const Segment wall{whole.origin, whole.origin + whole.along() * whole.box.max.x};
        Margin onDeck = whole;
        for (const std::uint32_t near : index.overlapping(Box::around(wall.a, wall.b).grown(2 * erosion.reach))) {
            const Segment& screen = screens[near];
            const bool roundsItsEnd = distance(screen, whole.origin) < hair && whole.box.max.x <= erosion.reach;
            if (roundsItsEnd || squaredDistance(wall, screen) > erosion.reach * erosion.reach)
                continue;
            keepInFront(onDeck, screen);
            if (const auto shadow = shadowOn(whole, screen))
                shadows.push_back(*shadow);
        }
        if (onDeck.box != whole.box) {
            onDecks.emplace(number, cover.margins.size());
            cover.margins.push_back(onDeck);
        }
        std::ranges::sort(shadows);
        std::uint32_t last = number;
        for (const auto& [start, end] : shadows) {
            Margin rest = cover.margins[last];
            cover.margins[last].box.max.x = start;
            rest.box.min.x = std::max(rest.box.min.x, end);
            last = static_cast<std::uint32_t>(cover.margins.size());
            cover.margins.push_back(rest);
            offcuts.emplace(number, last);
        }
    }
    for (MarginCover::Meeting& meeting : cover.meetings)
        if (const auto found = onDecks.find(meeting.margin);
            found != onDecks.end() && surfaceOf(meeting.triangle) != surface)
            meeting.margin = found->second;
    for (std::size_t meeting = cover.meetings.size(); meeting-- > 0;)
        for (auto [offcut, end] = offcuts.equal_range(cover.meetings[meeting].margin); offcut != end; ++offcut)
            cover.meetings.push_back({cover.meetings[meeting].triangle, offcut->second});
    std::erase_if(cover.meetings,
                  [&](const MarginCover::Meeting& meeting) { return cover.margins[meeting.margin].box.size().x <= 0; });
}

} // namespace waywright::exports
