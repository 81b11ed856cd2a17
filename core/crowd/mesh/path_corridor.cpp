#include "mesh/path_corridor.h"

#include <waywright/navmesh/world_data.h>

namespace waywright::detail::mesh {
namespace {

/// The part of a line through `point` that the disc can slide along, up to `back` and `on` each way.
std::pair<double, double> roomAlong(const WallQuery& walls, Vec2 point, Vec2 direction, double back, double on) {
    const MeshPoint meshPoint = walls.meshPointAt(point);
    return {walls.slide(meshPoint, -direction, back, wallRadiusFactor),
            walls.slide(meshPoint, direction, on, wallRadiusFactor)};
}

/// Appends legs to a corridor, one section for each run of them that seams join.
class CorridorBuilder {
public:
    CorridorBuilder(const CorridorInputs& inputs, PathCorridor& corridor)
        : inputs_(inputs), layout_(*inputs.world.data().layout), corridor_(corridor), points_(corridor.points) {}

    void add(const Leg& leg, const Leg* next) {
        const SurfaceIndex surface = layout_.surfaceIds.at(leg.surface);
        const bool begins = std::exchange(isSectionOpen_, true) == false;
        if (begins) {
            section_ = {.surface = surface, .first = static_cast<std::uint32_t>(points_.size())};
            points_.push_back({.at = leg.points.front(), .taut = leg.points.front(), .surface = surface});
        }
        const WeldedMesh* const weldedMesh = inputs_.weldedWorld ? inputs_.weldedWorld->weldedMeshOf(surface) : nullptr;
        const Transform toSection =
            surface == section_.surface ? Transform() : weldedMesh->between(surface, section_.surface);
        const SeamJoint* const seam = next ? endsOnSeam(inputs_.world, inputs_.weldedWorld.get(), leg) : nullptr;
        addCorners(leg, surface, toSection, seam != nullptr);
        if (next)
            crossed_.emplace_back(points_.size() - 1, layout_.portalIds.at(leg.portal));
        if (seam) {
            const Transform& toWelded = weldedMesh->memberOf(section_.surface).toWelded;
            const Segment& cut = seam->cutOf(surface);
            points_.back().seam = static_cast<std::uint32_t>(corridor_.seams.size());
            corridor_.seams.push_back({toWelded.unapply(cut.a), toWelded.unapply(cut.b)});
            return;
        }
        if (next)
            addPortal(leg, *next, toSection);
        corridor_.end = {surface, leg.points.back()};
        closeSection();
    }

private:
    void addCorners(const Leg& leg, SurfaceIndex surface, const Transform& toSection, bool endsAtSeam) {
        const std::vector<Vec2>& line = leg.points;
        const auto append = [&](Vec2 at, Vec2 taut) {
            points_.push_back({.at = toSection.apply(at), .taut = toSection.apply(taut), .surface = surface});
        };
        if (line.size() == 1)
            append(line.front(), line.front());
        for (std::size_t index = 1; index < line.size(); ++index) {
            const Segment piece{line[index - 1], line[index]};
            const bool isLast = index + 1 == line.size();
            if (inputs_.params.turningRadius > 0) {
                constexpr double maxSamples = 2000;
                const double run = distance(piece.a, piece.b) / (2 * inputs_.params.lengthScale());
                const int samples = static_cast<int>(std::clamp(std::ceil(run), 1.0, maxSamples));
                for (int sample = 1; sample < samples; ++sample)
                    append(piece.at(1.0 * sample / samples), piece.at(1.0 * sample / samples));
                append(piece.b, piece.b);
            } else if (isLast && !endsAtSeam) {
                append(piece.b, piece.b);
            } else {
                append(offsetBend(inputs_, surface, piece.a, piece.b, isLast ? piece.b : line[index + 1]), piece.b);
            }
        }
    }

    /// Agents use the whole of a portal's span, or of its `width` if its ends are points.
    void addPortal(const Leg& leg, const Leg& next, const Transform& toSection) {
        section_.portal = crossed_.back().second;
        const Portal& portal = inputs_.world.map().portals[section_.portal];
        const Location in{layout_.surfaceIds.at(leg.surface), leg.points.back()};
        const Location out{layout_.surfaceIds.at(next.surface), next.points.front()};
        if (portal.kind == PortalKind::Teleport || portal.maxGap ||
            distance(inputs_.world.toWorld(in), inputs_.world.toWorld(out)) > 5 * inputs_.params.lengthScale())
            corridor_.lastWalk = static_cast<std::uint32_t>(corridor_.sections.size() + 1);
        const auto gapTo = [&](const PortalEnd& end) {
            return end.surface == leg.surface ? distance(end.span, in.at) : infinity;
        };
        const bool isReversed = gapTo(portal.to) < gapTo(portal.from);
        Segment near = (isReversed ? portal.to : portal.from).span;
        Segment far = (isReversed ? portal.from : portal.to).span;
        const double radius = inputs_.params.radius;
        if (near.a == near.b && far.a == far.b && portal.width > 2 * radius) {
            const auto sideAt = [&](const Location& stand, Vec2 end, Vec2 travel, double sign) {
                // An end in a wall lies straight ahead of where the agent stands.
                const bool isInWall = distance(stand.at, end) > 0.1 * radius;
                return perpendicular(normalized(isInWall ? (end - stand.at) * sign : travel)) * (*portal.width / 2);
            };
            const Vec2 nearSide =
                sideAt(in, near.a, in.at - leg.points[leg.points.size() > 1 ? leg.points.size() - 2 : 0], 1);
            const Vec2 farSide = sideAt(out, far.a, next.points[next.points.size() > 1 ? 1 : 0] - out.at, -1);
            near = {in.at - nearSide, in.at + nearSide};
            far = {out.at - farSide, out.at + farSide};
        }
        // Fractions of the spans, before and after the point that the path uses.
        const double fraction = nearestFraction(near, in.at);
        const double longest = std::max(distance(near.a, near.b), distance(far.a, far.b));
        double back = longest > 0 ? std::max(0.0, fraction - radius / longest) : 0;
        double on = longest > 0 ? std::max(0.0, 1 - fraction - radius / longest) : 0;
        for (const auto& [stand, span] : {std::pair(in, near), std::pair(out, far)})
            if (const double width = distance(span.a, span.b); width > 0) {
                const auto [before, after] = roomAlong(inputs_.wallsOf(stand.surface), stand.at,
                                                       (span.b - span.a) / width, back * width, on * width);
                back = before / width;
                on = after / width;
            }
        section_.entrance = {toSection.apply(in.at - (near.b - near.a) * back),
                             toSection.apply(in.at + (near.b - near.a) * on)};
        section_.exit = {out.at - (far.b - far.a) * back, out.at + (far.b - far.a) * on};
    }

    void closeSection() {
        section_.last = static_cast<std::uint32_t>(points_.size() - 1);
        const std::span corners = std::span(points_).subspan(section_.first);
        if (inputs_.params.turningRadius > 0)
            layLane(inputs_, section_, corners);
        for (std::size_t index = 0; index < corners.size(); ++index)
            corners[index].along = along_ += index == 0 ? 0 : distance(corners[index - 1].at, corners[index].at);
        for (const auto& [corner, portal] : crossed_)
            corridor_.portals.emplace_back(points_[corner].along, portal);
        crossed_.clear();
        along_ += inputs_.params.lengthScale();
        corridor_.sections.push_back(section_);
        isSectionOpen_ = false;
    }

    const CorridorInputs& inputs_;
    const WorldLayout& layout_;
    PathCorridor& corridor_;
    PooledVector<Corner>& points_;
    Section section_;
    PooledVector<std::pair<std::size_t, std::uint32_t>> crossed_; ///< The section's corners that are at portals.
    double along_ = 0;
    bool isSectionOpen_ = false;
};

} // namespace

Location PathCorridor::locationOf(const Section& section, SurfaceIndex surface, Vec2 point) const {
    return {surface, surface == section.surface
                         ? point
                         : weldedWorld->weldedMeshOf(surface)->between(section.surface, surface).apply(point)};
}

const SeamJoint* endsOnSeam(const World& world, const WeldedWorld* weldedWorld, const Leg& leg) {
    const WorldLayout& layout = *world.data().layout;
    const SeamJoint* const joint =
        weldedWorld && !leg.portal.empty() ? weldedWorld->jointOf(layout.portalIds.at(leg.portal)) : nullptr;
    const SurfaceIndex surface = layout.surfaceIds.at(leg.surface);
    if (!joint || std::ranges::count(joint->surfaces, surface) == 0)
        return nullptr;
    // A search that had to leave the seam unwelded crosses it as a portal, from a radius away.
    const Vec2 end = weldedWorld->weldedMeshOf(surface)->memberOf(surface).toWelded.apply(leg.points.back());
    const bool isOnCut = distance(joint->cutOf(surface), end) <= 10 * weldSnap;
    return isOnCut && leg.portalCost <= 40 * joint->gap() + 10 * weldSnap ? joint : nullptr;
}

PathCorridor makeCorridor(const CorridorInputs& inputs, std::span<const Leg> legs) {
    assert(!legs.empty());
    PathCorridor corridor{.weldedWorld = inputs.weldedWorld};
    CorridorBuilder builder(inputs, corridor);
    for (std::size_t index = 0; index < legs.size(); ++index)
        builder.add(legs[index], index + 1 < legs.size() ? &legs[index + 1] : nullptr);
    findBottlenecks(inputs, corridor);
    return corridor;
}

PathCorridor stayAt(const Location& location) {
    return {.points = {{.at = location.at, .taut = location.at, .surface = location.surface}},
            .sections = {{location.surface}},
            .end = location};
}

} // namespace waywright::detail::mesh
