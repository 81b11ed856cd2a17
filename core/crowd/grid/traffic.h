#pragma once

#include "ground.h"

namespace waywright::detail::grid {

/// The density that is still to come: how many routes leave each cell each way, and where they end.
class Traffic {
public:
    /// The routes that leave a cell in each straight direction. A diagonal counts half for each of its sides.
    using Flow = std::array<std::uint16_t, 4>;

    /// What traffic adds to a step out of one cell, as a share of the step's own cost.
    struct Drag {
        std::array<float, 4> against{};

        float on(int direction) const { return against[firstSide(direction)] + against[secondSide(direction)]; }
    };

    explicit Traffic(const Lattice& lattice) : lattice_(lattice), flows_(lattice.size()), ends_(lattice.size()) {}

    /// `sign` is 1 to add and -1 to take back. Returns where the route ends.
    Index addRoute(Index from, std::span<const std::uint8_t> route, int sign) {
        for (const int direction : route) {
            flows_[from][firstSide(direction)] += sign;
            flows_[from][secondSide(direction)] += sign;
            from = lattice_.step(from, direction);
        }
        return from;
    }
    void addEnd(Index index, int sign) { ends_[index] += sign; }

    const Flow& flowAt(Index index) const { return flows_[index]; }
    bool isEnd(Index index) const { return ends_[index] != 0; }
    Drag dragAt(Index index, const Ground& ground, float weight) const {
        // What each route through the cell adds to a step, as a share of its cost.
        constexpr float oncomingInNarrows = 0.3F;
        constexpr float oncomingInOpen = 0.05F;
        constexpr float anyRoute = 0.01F;
        const Flow& flow = flowAt(index);
        const float oncoming = weight * (ground.isNarrow(index) ? oncomingInNarrows : oncomingInOpen) / 4;
        const float any = weight * anyRoute / 4 * static_cast<float>(flow[0] + flow[1] + flow[2] + flow[3]);
        Drag drag;
        for (int direction = 0; direction < 4; ++direction)
            drag.against[direction] = any + oncoming * static_cast<float>(flow[opposite(direction)]);
        return drag;
    }

private:
    Lattice lattice_;
    std::vector<Flow> flows_;
    std::vector<std::uint16_t> ends_;
};

} // namespace waywright::detail::grid
