#include "mesh/proximity_grid.h"

#include <bit>
#include <cassert>
#include <numeric>

namespace waywright::detail::mesh {

void ProximityGrid::index(double binSize) {
    assert(std::ranges::is_sorted(ghosts, {}, &Body::agentIndex));
    binsPerUnit_ = 1 / binSize;
    starts_.assign(std::bit_ceil(4 * bodies.size() + 1) + 1, 0);
    const auto slotUnder = [&](const Body& body) { return slotOf(body.surface, binOf(body.at.x), binOf(body.at.y)); };
    indexed_ = bodies.size();
    entries_.resize(bodies.size() + ghosts.size());
    for (std::uint32_t index = 0; index < entries_.size(); ++index)
        ++starts_[slotUnder(bodyAt(index))];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (std::uint32_t index = 0; index < entries_.size(); ++index) {
        const Body& body = bodyAt(index);
        entries_[--starts_[slotUnder(body)]] = {body.at, static_cast<int>(binOf(body.at.y)), index};
    }
}

} // namespace waywright::detail::mesh
