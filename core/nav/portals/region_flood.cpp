#include "portals/region_flood.h"

namespace waywright::detail {
namespace {

/// A smaller mesh rebuilds its ConnectivityIndex in less time than a failed search takes.
constexpr std::uint32_t minTrianglesForOptimism = 2000;

} // namespace

void RegionFlood::begin(QueryContext& context, const MeshLocation& from, const Rules& rules) {
    context_ = &context;
    rules_ = rules;
    regions_.clear();
    postponed_.clear();
    next_ = 0;
    lastOn_.reset(context.layout().surfaces.size());
    add(from, none, none);
}

TriangleId RegionFlood::idOf(const MeshLocation& position) const {
    const NavMesh& mesh = context_->mesh(position.surface);
    if (rules_.optimistic && !mesh.knowsRegions(context_->radius()) && mesh.triangles.size() >= minTrianglesForOptimism)
        return none;
    return mesh.regionOf(position.meshPoint.triangle, context_->radius());
}

std::uint32_t RegionFlood::find(SurfaceIndex surface, TriangleId id) const {
    std::uint32_t region = lastOn(surface);
    while (region != none && regions_[region].id != id && regions_[region].id != none && id != none)
        region = regions_[region].onSameSurface;
    return region;
}

std::size_t RegionFlood::nextEffort() const {
    return next_ < regions_.size() ? context_->layout().surfaces[regions_[next_].surface].endpoints.size() : 0;
}

void RegionFlood::step() {
    if (next_ == regions_.size()) {
        for (const auto& [endpoint, from] : postponed_)
            pass(endpoint, from);
        postponed_.clear();
        return;
    }
    const auto index = static_cast<std::uint32_t>(next_++);
    const Region region = regions_[index];
    for (const EndpointId endpoint : context_->layout().surfaces[region.surface].endpoints) {
        const EndpointId entered = rules_.backward ? farSide(endpoint) : endpoint;
        if (endpoint == region.entry || !context_->mayEnter(entered))
            continue;
        const MeshPoint meshPoint = context_->standAt(endpoint);
        if (!meshPoint)
            continue;
        if (const TriangleId id = idOf({region.surface, meshPoint}); id != region.id && region.id != none && id != none)
            continue;
        if (context_->barrierAt(entered) >= rules_.lastResort)
            postponed_.emplace_back(endpoint, index);
        else
            pass(endpoint, index);
    }
}

void RegionFlood::pass(EndpointId endpoint, std::uint32_t from) {
    if (const MeshPoint meshPoint = context_->standAt(farSide(endpoint)))
        add({context_->layout().endpoints[farSide(endpoint)].surface, meshPoint}, farSide(endpoint), from);
}

void RegionFlood::add(const MeshLocation& position, EndpointId entry, std::uint32_t from) {
    const TriangleId id = idOf(position);
    if (find(position.surface, id) != none)
        return;
    regions_.push_back({position.surface, id, entry, from, lastOn(position.surface)});
    lastOn_.set(position.surface, static_cast<std::uint32_t>(regions_.size() - 1));
}

bool ReachabilityTest::connects(QueryContext& context, const MeshLocation& from, const MeshLocation& to,
                                bool optimistic) {
    forward_.begin(context, from, {.optimistic = optimistic});
    backward_.begin(context, to, {.backward = true, .optimistic = optimistic});
    RegionFlood* moving = &forward_;
    for (std::size_t known = 0;;) {
        const RegionFlood& other = moving == &forward_ ? backward_ : forward_;
        for (const RegionFlood::Region& region : moving->regions().subspan(known))
            if (other.find(region.surface, region.id) != none)
                return true;
        if (forward_.done() || backward_.done())
            return false;
        moving = forward_.nextEffort() <= backward_.nextEffort() ? &forward_ : &backward_;
        known = moving->regions().size();
        moving->step();
    }
}

} // namespace waywright::detail
