#include "route/explorer.h"

namespace waywright::detail {
namespace {

/// Smaller meshes rebuild their Reach in less time than a failed search takes.
constexpr std::uint32_t leastTrianglesToHopeFor = 2000;

} // namespace

void Explorer::begin(Party& party, const Position& from, const Rules& rules) {
    party_ = &party;
    rules_ = rules;
    regions_.clear();
    postponed_.clear();
    next_ = 0;
    lastOn_.reset(party.layout().surfaces.size());
    add(from, none, none);
}

TriangleId Explorer::idOf(const Position& position) const {
    const NavMesh& mesh = party_->mesh(position.surface);
    if (rules_.hopeful && !mesh.reachIfBuilt() && mesh.triangles.size() >= leastTrianglesToHopeFor)
        return none;
    return mesh.reach().regionOf(position.spot.triangle, mesh.squaredWidthFor(party_->radius()));
}

std::uint32_t Explorer::find(SurfaceIndex surface, TriangleId id) const {
    std::uint32_t region = lastOn(surface);
    while (region != none && regions_[region].id != id && regions_[region].id != none && id != none)
        region = regions_[region].onSameSurface;
    return region;
}

std::size_t Explorer::nextEffort() const {
    return next_ < regions_.size() ? party_->layout().surfaces[regions_[next_].surface].stations.size() : 0;
}

void Explorer::step() {
    if (next_ == regions_.size()) {
        for (const auto& [station, from] : postponed_)
            pass(station, from);
        postponed_.clear();
        return;
    }
    const auto index = static_cast<std::uint32_t>(next_++);
    const Region region = regions_[index];
    for (const StationId station : party_->layout().surfaces[region.surface].stations) {
        const StationId entered = rules_.backward ? station ^ 1U : station;
        if (station == region.entry || !party_->mayEnter(entered))
            continue;
        const Spot spot = party_->standAt(station);
        if (!spot)
            continue;
        if (const TriangleId id = idOf({region.surface, spot}); id != region.id && region.id != none && id != none)
            continue;
        if (party_->barrierAt(entered) >= rules_.lastResort)
            postponed_.emplace_back(station, index);
        else
            pass(station, index);
    }
}

void Explorer::pass(StationId station, std::uint32_t from) {
    if (const Spot spot = party_->standAt(station ^ 1U))
        add({party_->layout().stations[station ^ 1U].surface, spot}, station ^ 1U, from);
}

void Explorer::add(const Position& position, StationId entry, std::uint32_t from) {
    const TriangleId id = idOf(position);
    if (find(position.surface, id) != none)
        return;
    regions_.push_back({position.surface, id, entry, from, lastOn(position.surface)});
    lastOn_.set(position.surface, static_cast<std::uint32_t>(regions_.size() - 1));
}

bool Connectivity::connects(Party& party, const Position& from, const Position& to, bool hopeful) {
    forward_.begin(party, from, {.hopeful = hopeful});
    backward_.begin(party, to, {.backward = true, .hopeful = hopeful});
    Explorer* moving = &forward_;
    for (std::size_t known = 0;;) {
        const Explorer& other = moving == &forward_ ? backward_ : forward_;
        for (const Explorer::Region& region : moving->regions().subspan(known))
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
