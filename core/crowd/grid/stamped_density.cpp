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
      blocks_((2 * radius_ + 1) / block + 1), sums_(layout) {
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
            sums_.edit(GridLayout::indexOf({x, y})) += static_cast<Sum>(sign) * termAt(centreOf({x, y}, 1) - source);
}

StampedDensity::Sum StampedDensity::termAt(Vec2 offset) const {
    const double away = distance(offset, Vec2{});
    return away < reach_ ? static_cast<Sum>(std::lround((reach_ - away) / reach_ / unit)) : 0;
}

void StampedDensity::applyStamp(const Stamp& stamp, Cell source) {
    const Cell corner{source.x + stamp.corner.x, source.y + stamp.corner.y};
    // This is copied because the compiler must assume that a write to the sums can change any int in memory.
    const int width = blocks_ * block;
    if (corner.x < 0 || corner.y < 0 || corner.x % pageSide + width > pageSide ||
        corner.y % pageSide + stamp.rows > pageSide)
        return applyAcrossPages(stamp, corner);
    Sum* sums = &sums_.edit(GridLayout::indexOf(corner));
    const Sum* terms = stamp.terms.data();
    for (int row = 0, rows = stamp.rows; row < rows; ++row)
        for (int x = 0; x < width; x += block, terms += block)
            addTerms<block>(sums + row * pageSide + x, terms);
}

void StampedDensity::applyAcrossPages(const Stamp& stamp, Cell corner) {
    const int width = blocks_ * block;
    const int right = std::min(corner.x + 2 * radius_ + 2, layout_.width());
    const int bottom = std::min(corner.y + stamp.rows, layout_.height());
    const auto nextPage = [](int at) { return (at / pageSide + 1) * pageSide; };
    for (int top = std::max(corner.y, 0); top < bottom; top = nextPage(top))
        for (int left = std::max(corner.x, 0); left < right; left = nextPage(left)) {
            Sum* sums = &sums_.edit(GridLayout::indexOf({left, top}));
            const Sum* terms = &stamp.terms[(top - corner.y) * width + left - corner.x];
            const int rows = std::min(bottom, nextPage(top)) - top;
            const int columns = std::min(right, nextPage(left)) - left;
            for (int row = 0; row < rows; ++row)
                for (int x = 0; x < columns; ++x)
                    sums[row * pageSide + x] += terms[row * width + x];
        }
}

} // namespace waywright::detail::grid
