#pragma once

#include "grid/paged_array.h"

namespace waywright::detail::grid {

/// A forecast of density: how many planned routes leave each cell in each direction, and where they end.
class Traffic {
public:
    /// The routes that leave a cell in each straight direction. A diagonal counts half for each of its sides.
    using Flow = std::array<std::uint16_t, 4>;

    /// What traffic adds to a step out of one cell, as a share of the step's own cost.
    struct Penalty {
        std::array<float, 4> against{};

        float on(int direction) const { return against[firstSide(direction)] + against[secondSide(direction)]; }
    };

    /// At a weight of 1, every penalty is a multiple of this. Saved fields are small only while that holds.
    static constexpr float leastShare = 0.0025F;

    explicit Traffic(const GridLayout& layout) : flows_(layout), ends_(layout) {}

    /// `sign` is 1 to add and -1 to remove. Returns where the route ends.
    CellIndex addRoute(CellIndex from, std::span<const std::uint8_t> route, int sign) {
        for (const int direction : route) {
            Flow& flow = flows_.edit(from);
            flow[firstSide(direction)] += sign;
            flow[secondSide(direction)] += sign;
            from = GridLayout::step(from, direction);
        }
        return from;
    }
    void addEnd(CellIndex index, int sign) {
        if (index != GridLayout::outside)
            ends_.edit(index) += sign;
    }

    const Flow& flowAt(CellIndex index) const { return flows_[index]; }
    const std::uint16_t& endsAt(CellIndex index) const { return ends_[index]; }
    static Penalty penaltyOf(const Flow& flow, bool isNarrow, float weight) {
        // What each route through the cell adds to a step, as a share of its cost.
        constexpr float oncomingInPassage = 0.3F;
        constexpr float oncomingInOpen = 0.05F;
        constexpr float anyRoute = 0.01F;
        const float oncoming = weight * (isNarrow ? oncomingInPassage : oncomingInOpen) / 4;
        const float any = weight * anyRoute / 4 * static_cast<float>(flow[0] + flow[1] + flow[2] + flow[3]);
        Penalty trafficPenalty;
        for (int direction = 0; direction < 4; ++direction)
            trafficPenalty.against[direction] = any + oncoming * static_cast<float>(flow[opposite(direction)]);
        return trafficPenalty;
    }

private:
    CellArray<Flow> flows_;
    CellArray<std::uint16_t> ends_;
};

} // namespace waywright::detail::grid
