#include "grid/flow_field.h"

namespace waywright::detail::grid {

FlowField::FlowField(const GridLayout& layout, std::span<const int> tiles, std::vector<float> costs)
    : corner_(layout.cornerOf(tiles.front())), costs_(std::move(costs)) {
    assert(costs_.size() == (tiles.size() + 1) * tileCells);
    Cell last = corner_;
    for (const int tile : tiles) {
        const Cell corner = layout.cornerOf(tile);
        corner_ = {std::min(corner_.x, corner.x), std::min(corner_.y, corner.y)};
        last = {std::max(last.x, corner.x), std::max(last.y, corner.y)};
    }
    across_ = (last.x - corner_.x) / tileSide + 1;
    down_ = (last.y - corner_.y) / tileSide + 1;
    slots_.resize(static_cast<std::size_t>(across_) * down_);
    std::uint16_t slot = 0;
    for (const int tile : tiles) {
        const Cell corner = layout.cornerOf(tile);
        slots_[(corner.y - corner_.y) / tileSide * across_ + (corner.x - corner_.x) / tileSide] = ++slot;
    }
}

} // namespace waywright::detail::grid
