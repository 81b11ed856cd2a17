#include "grid/bands.h"

namespace waywright::detail::grid {

void Bands::split(std::span<const AgentIndex> list, std::span<const CellIndex> cells, int margin, std::int64_t step) {
    // The two margins of a band's neighbours must fit in it.
    const int heightBits = static_cast<int>(std::bit_width(static_cast<unsigned>(2 * margin - 1)));
    const int height = 1 << heightBits;
    const int top = -pageSide - static_cast<int>(step * 13 % height);
    const auto numberOf = [&](AgentIndex agent) {
        return static_cast<std::size_t>((GridLayout::cellOf(cells[agent]).y - top) >> heightBits);
    };
    PooledVector<std::size_t> places;
    for (const AgentIndex agent : list) {
        if (numberOf(agent) >= places.size())
            places.resize(numberOf(agent) + 1);
        ++places[numberOf(agent)];
    }
    agents_.resize(list.size());
    bands_.clear();
    for (std::size_t first = 0; std::size_t & place : places) {
        const int row = top + static_cast<int>(bands_.size()) * height;
        bands_.push_back({std::span(agents_).subspan(first, place), GridLayout::indexOf({-pageSide, row - margin}),
                          GridLayout::indexOf({-pageSide, row + height + margin})});
        first += std::exchange(place, first);
    }
    for (const AgentIndex agent : list)
        agents_[places[numberOf(agent)]++] = agent;
}

void Bands::keepWhole(std::span<const AgentIndex> list) {
    bands_.assign(1, {list, 0, std::numeric_limits<CellIndex>::max()});
}

} // namespace waywright::detail::grid
