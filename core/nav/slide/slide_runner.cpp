#include "slide/slide_runner.h"

#include <waywright/navmesh/clearance.h>

namespace waywright::detail {

void SlideRunner::run(QueryContext& context, const Location& from, Vec2 to, Slide& slide) {
    context_ = &context;
    from_ = from;
    to_ = to;
    context.weldOpenSeams();
    const double pushed = attempt(slide);
    if (context.forks().empty() || (pushed == 0 && !slide.blocked))
        return;
    // Welding walls off the ground behind a fork, and unwelding walls off the deck. A start that must be pushed is
    // probably astride the wall that is not real.
    context.unweldForks();
    const double otherPushed = attempt(other_);
    const bool isNearer = distance(other_.points.back(), to) < distance(slide.points.back(), to) - weldSnap;
    if (otherPushed < pushed - weldSnap || (otherPushed <= pushed + weldSnap && isNearer))
        slide = other_;
}

double SlideRunner::attempt(Slide& slide) {
    const Start start = placeStart();
    slide.fits = static_cast<bool>(start.clear);
    slide.blocked = true;
    slide.end = from_;
    slide.normal = {};
    const NavMesh& mesh = context_->mesh(from_.surface);
    const Transform toMesh = context_->toMesh(from_.surface);
    const Vec2 target = toMesh.apply(to_);
    // Each round but the last bars one more seam. A seam that is crossed although it is barred ends them.
    for (oneWays_.clear(); slide.fits && (oneWays_.empty() || std::ranges::count(oneWays_, oneWays_.back()) == 1);) {
        slide.points.assign(1, start.given.at);
        if (start.clear.at != start.given.at)
            slide.points.push_back(start.clear.at);
        const MeshPoint end = slider_.slide(mesh, start.clear, target, start.radius, oneWays_, slide.points);
        const auto surface = followSeams(start.given, slide.points, end);
        if (!surface)
            continue;
        for (Vec2& point : slide.points)
            point = point == target ? to_ : point == start.given.at ? from_.at : toMesh.unapply(point);
        slide.blocked = end.at != target;
        slide.normal = toMesh.inverse().rotate(slider_.normal());
        slide.end = *surface == from_.surface ? Location{*surface, slide.points.back()}
                                              : context_->locationOn(*surface, end.at);
        return distance(start.given.at, start.clear.at);
    }
    slide.points.assign(1, from_.at);
    return infinity;
}

SlideRunner::Start SlideRunner::placeStart() {
    const BakedSurface& baked = context_->baked(from_.surface);
    const NavMesh& mesh = *baked.mesh;
    MeshPoint given = context_->positionOf(from_).meshPoint;
    if (!given && baked.weldedMesh)
        given = baked.weldedMesh->meshPointInGap(from_, flood_, lineWalker_);
    if (!given)
        return {};
    const double least = DiscSlider::minRadiusOn(mesh);
    const double radius = std::max(context_->radius(), least);
    const auto startAt = [&](MeshPoint clear) {
        return Start{given, clear, nearestWall(mesh, clear, radius).distance};
    };
    if (fits(mesh, given, radius))
        return startAt(given);
    // The nearest room may be behind a thin wall, so the centre must be able to walk there.
    if (const MeshPoint nearest = nearestSearch_.find(baked, from_, radius, std::max(radius, 64 * least)))
        if (const MeshPoint clear = lineWalker_.walk(mesh, given, nearest.at); fits(mesh, clear, radius))
            return startAt(clear);
    if (!fits(mesh, given, minClearanceShare * context_->radius()))
        return {};
    if (context_->radius() >= least)
        return startAt(given);
    // A point must still get off the wall that it lies on.
    const Vec2 inward = mesh.centroidOf(given.triangle) - given.at;
    return startAt({given.at + normalized(inward) * std::min(length(inward), 4 * least), given.triangle});
}

std::optional<SurfaceIndex> SlideRunner::followSeams(MeshPoint start, std::span<const Vec2> points, MeshPoint end) {
    const BakedSurface& baked = context_->baked(from_.surface);
    if (!baked.weldedMesh || points.size() < 2)
        return from_.surface;
    const std::span parts = splitter_.split(baked, context_->areaCosts(), {from_.surface, start}, points, {});
    for (const LegPart& part : parts)
        if (part.isBackward() && context_->map().portals[part.joint->portal].oneWay) {
            oneWays_.push_back({part.joint->cuts[0].b, part.joint->cuts[0].a});
            return std::nullopt;
        }
    const SurfaceIndex surface = parts.back().surface;
    const MeshPoint inTerrain = baked.weldedMesh->toTerrain(end, lineWalker_);
    if (!inTerrain || !baked.weldedMesh->originOf(inTerrain.triangle).isFiller)
        return surface;
    // In the gap at a seam, naming a surface whose ground continues there would put the agent under the deck.
    for (const SeamJoint& joint : baked.weldedMesh->joints())
        for (const std::size_t side : {0, 1})
            if (joint.surfaces[side] == surface && joint.hasGroundBeyond[side] &&
                distance(joint.cuts[side], end.at) <= joint.gap() + weldSnap)
                return joint.beyond(surface);
    return surface;
}

} // namespace waywright::detail
