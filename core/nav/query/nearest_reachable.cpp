#include "query/nearest_reachable.h"

#include <waywright/base/sort.h>

namespace waywright::detail {

PathEnd NearestReachable::nearest(QueryContext& context, const PathEnd& from, const Location& goal) {
    context_ = &context;
    from_ = from.position;
    best_ = from;
    goal_ = goal;
    isExplored_ = false;
    target_ = context.world().toWorld(goal, context.time());
    bestDistance_ = distance(context.world().toWorld(from.location, context.time()), target_);
    tryOn(goal.surface);

    surfaces_.clear();
    const auto offer = [&](SurfaceIndex surface) {
        const Vec2 local = targetOn(surface);
        if (surface != goal.surface)
            surfaces_.push(distance(context.map().surfaces[surface].gridBounds().clamp(local), local), surface);
    };
    context.layout().fixedSurfaces.forEachIn(Box{target_.xy(), target_.xy()}.grown(bestDistance_), offer);
    std::ranges::for_each(context.layout().movingSurfaces, offer);
    for (SurfaceIndex last = none; !surfaces_.empty() && surfaces_.top().key < bestDistance_;)
        if (const SurfaceIndex surface = surfaces_.pop().index; surface != std::exchange(last, surface))
            tryOn(surface);
    return best_;
}

Vec2 NearestReachable::targetOn(SurfaceIndex surface) const {
    return surface == goal_.surface ? goal_.at
                                    : context_->world().toWorld(surface, context_->time()).unapply(target_.xy());
}

void NearestReachable::tryOn(SurfaceIndex surface) {
    const Location target{surface, targetOn(surface)};
    MeshLocation near = context_->fitNear(target, bestDistance_);
    if (near.meshPoint && !reachability_.connects(*context_, from_, near)) {
        listRegionsReachedOn(near.surface);
        near.meshPoint =
            regionIds_.empty() ? MeshPoint{} : context_->fitNear(target, bestDistance_, regionIds_).meshPoint;
    }
    const Location location = context_->locationOn(surface, near.meshPoint.at);
    const double miss =
        near.meshPoint ? distance(context_->world().toWorld(location, context_->time()), target_) : infinity;
    if (miss < bestDistance_ - context_->mesh(surface).tolerance) {
        bestDistance_ = miss;
        best_ = {location, near};
    }
}

void NearestReachable::listRegionsReachedOn(SurfaceIndex surface) {
    constexpr std::size_t maxEndpointsTried = 12;
    regionIds_.clear();
    const std::span<const EndpointId> endpoints = context_->layout().surfaces[surface].endpoints;
    if (!isExplored_ && endpoints.size() <= maxEndpointsTried) {
        const NavMesh& mesh = context_->mesh(surface);
        const auto regionOf = [&](MeshPoint meshPoint) {
            return mesh.regionOf(meshPoint.triangle, context_->radius());
        };
        if (surface == from_.surface)
            regionIds_.push_back(regionOf(from_.meshPoint));
        for (const EndpointId endpoint : endpoints)
            if (const MeshPoint meshPoint = context_->standAt(endpoint);
                meshPoint && reachability_.connects(*context_, from_, {surface, meshPoint}))
                regionIds_.push_back(regionOf(meshPoint));
    } else {
        if (!std::exchange(isExplored_, true))
            for (regionFlood_.begin(*context_, from_, {}); !regionFlood_.done();)
                regionFlood_.step();
        for (auto region = regionFlood_.lastOn(surface); region != none;
             region = regionFlood_.regions()[region].onSameSurface)
            regionIds_.push_back(regionFlood_.regions()[region].id);
    }
    detail::sort(regionIds_);
}

} // namespace waywright::detail
