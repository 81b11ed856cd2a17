#include "grid/stamped_density.h"

namespace waywright::detail::grid {
namespace {

template <int count>
void addTerms(std::uint32_t* __restrict sums, const std::uint32_t* __restrict terms) {
    for (int at = 0; at < count; ++at)
        sums[at] += terms[at];
}

} // namespace

template <class Term>
StampedDensity::Stamp StampedDensity::stampOf(Cell shift, Term term) const {
    Stamp stamp{{std::min(shift.x, 0) - radius_, std::min(shift.y, 0) - radius_}, 2 * radius_ + 1 + std::abs(shift.y)};
    for (int y = 0; y < stamp.rows; ++y)
        for (int x = 0; x < blocks_ * block; ++x)
            stamp.terms.push_back(term(Vec2{1.0 * (stamp.corner.x + x), 1.0 * (stamp.corner.y + y)}));
    return stamp;
}

StampedDensity::StampedDensity(const GridLayout& layout, double reach)
    : layout_(layout), reach_(reach), radius_(std::max(static_cast<int>(std::ceil(reach)) - 1, 0)),
      blocks_((2 * radius_ + 1) / block + 1), margin_(radius_ + 1),
      stride_(layout.width() + 2 * margin_ + block + tileSide),
      sums_(static_cast<std::size_t>(stride_) * (layout.height() + 2 * margin_ + tileSide)) {
    arrival_ = stampOf({}, [&](Vec2 offset) { return termAt(offset); });
    departure_ = stampOf({}, [&](Vec2 offset) { return Sum{0} - termAt(offset); });
    for (int direction = 0; direction <= stay; ++direction) {
        const Vec2 shift{1.0 * directions[direction].x, 1.0 * directions[direction].y};
        ownShares_[direction] = static_cast<float>(termAt(shift)) * unit;
        if (direction != stay)
            moves_[direction] =
                stampOf(directions[direction], [&](Vec2 offset) { return termAt(offset - shift) - termAt(offset); });
    }
}

void StampedDensity::add(Cell source, int sign) {
    if (layout_.contains(source))
        applyStamp(sign > 0 ? arrival_ : departure_, source);
}

void StampedDensity::add(Vec2 source, int sign) {
    const Cell first = cellAt(source - Vec2{reach_, reach_}, 1);
    const Cell last = cellAt(source + Vec2{reach_, reach_}, 1);
    for (int y = std::max(first.y, 0); y <= std::min(last.y, layout_.height() - 1); ++y)
        for (int x = std::max(first.x, 0); x <= std::min(last.x, layout_.width() - 1); ++x)
            sums_[offsetOf({x, y})] += static_cast<Sum>(sign) * termAt(centreOf({x, y}, 1) - source);
}

StampedDensity::Sum StampedDensity::termAt(Vec2 offset) const {
    const double away = distance(offset, Vec2{});
    return away < reach_ ? static_cast<Sum>(std::lround((reach_ - away) / reach_ / unit)) : 0;
}

void StampedDensity::applyStamp(const Stamp& stamp, Cell source) {
    Sum* row = sums_.data() + offsetOf({source.x + stamp.corner.x, source.y + stamp.corner.y});
    const Sum* terms = stamp.terms.data();
    // These are copied because the compiler must assume that a write to the sums can change any int in memory.
    const int width = blocks_ * block;
    const int stride = stride_;
    for (int rows = stamp.rows; rows > 0; --rows, row += stride)
        for (int x = 0; x < width; x += block, terms += block)
            addTerms<block>(row + x, terms);
}

} // namespace waywright::detail::grid
