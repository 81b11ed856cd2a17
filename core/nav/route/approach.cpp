#include "route/approach.h"

namespace waywright::detail {

PathEnd Approach::nearest(Party& party, const PathEnd& from, const Location& goal) {
    party_ = &party;
    from_ = from.position;
    best_ = from;
    goal_ = goal;
    isExplored_ = false;
    target_ = party.world().toWorld(goal, party.time());
    miss_ = distance(party.world().toWorld(from.location, party.time()), target_);
    tryOn(goal.surface);

    surfaces_.clear();
    const auto offer = [&](SurfaceIndex surface) {
        const Vec2 local = targetOn(surface);
        if (surface != goal.surface)
            surfaces_.push(distance(party.map().surfaces[surface].gridBounds().clamp(local), local), surface);
    };
    party.layout().fixedSurfaces.forEachIn(Box{target_.xy(), target_.xy()}.grown(miss_), offer);
    std::ranges::for_each(party.layout().movingSurfaces, offer);
    for (SurfaceIndex last = none; !surfaces_.empty() && surfaces_.top().key < miss_;)
        if (const SurfaceIndex surface = surfaces_.pop().index; surface != std::exchange(last, surface))
            tryOn(surface);
    return best_;
}

Vec2 Approach::targetOn(SurfaceIndex surface) const {
    return surface == goal_.surface ? goal_.at : party_->world().toWorld(surface, party_->time()).unapply(target_.xy());
}

void Approach::tryOn(SurfaceIndex surface) {
    const Location target{surface, targetOn(surface)};
    Position near = party_->fitNear(target, miss_);
    if (near.spot && !connectivity_.connects(*party_, from_, near)) {
        listRegionsReachedOn(near.surface);
        near.spot = regionIds_.empty() ? Spot{} : party_->fitNear(target, miss_, regionIds_).spot;
    }
    const Location location = party_->locationOn(surface, near.spot.at);
    const double miss = near.spot ? distance(party_->world().toWorld(location, party_->time()), target_) : infinity;
    if (miss < miss_ - party_->mesh(surface).tolerance) {
        miss_ = miss;
        best_ = {location, near};
    }
}

void Approach::listRegionsReachedOn(SurfaceIndex surface) {
    constexpr std::size_t mostStationsTried = 12;
    regionIds_.clear();
    const std::vector<StationId>& stations = party_->layout().surfaces[surface].stations;
    if (!isExplored_ && stations.size() <= mostStationsTried) {
        const NavMesh& mesh = party_->mesh(surface);
        const auto regionOf = [&](Spot spot) {
            return mesh.reach().regionOf(spot.triangle, mesh.squaredWidthFor(party_->radius()));
        };
        if (surface == from_.surface)
            regionIds_.push_back(regionOf(from_.spot));
        for (const StationId station : stations)
            if (const Spot spot = party_->standAt(station);
                spot && connectivity_.connects(*party_, from_, {surface, spot}))
                regionIds_.push_back(regionOf(spot));
    } else {
        if (!std::exchange(isExplored_, true))
            for (explorer_.begin(*party_, from_, {}); !explorer_.done();)
                explorer_.step();
        for (auto region = explorer_.lastOn(surface); region != none;
             region = explorer_.regions()[region].onSameSurface)
            regionIds_.push_back(explorer_.regions()[region].id);
    }
    std::ranges::sort(regionIds_);
}

} // namespace waywright::detail
