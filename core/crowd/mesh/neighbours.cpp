#include "mesh/neighbours.h"

#include <bit>
#include <numeric>

namespace waywright::detail::walking {

void Neighbours::index(double binSize) {
    binsPerUnit_ = 1 / binSize;
    starts_.assign(std::bit_ceil(4 * bodies.size() + 1) + 1, 0);
    const auto slotUnder = [&](const Body& body) { return slotOf(body.surface, binOf(body.at.x), binOf(body.at.y)); };
    for (const Body& body : bodies)
        ++starts_[slotUnder(body)];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    entries_.resize(bodies.size());
    for (const Body& body : bodies)
        entries_[--starts_[slotUnder(body)]] = {body.at, static_cast<int>(binOf(body.at.y)), body.agent};
}

} // namespace waywright::detail::walking
