#include "noding.h"

namespace waywright::detail {

void Noder::add(const Segment& segment, bool isNoded) {
    const VertexId a = pointAt(segment.a);
    const VertexId b = pointAt(segment.b);
    if (a != b)
        pieces_.push_back({{a, b}, isNoded});
}

VertexId Noder::pointAt(Vec2 point) {
    const auto squareOf = [&](double value) {
        return static_cast<std::int64_t>(std::floor(value / (snap_ * 97) + 0.5));
    };
    const auto keyOf = [](std::int64_t x, std::int64_t y) {
        return static_cast<std::uint64_t>(x) * 0x9e3779b97f4a7c15U + static_cast<std::uint64_t>(y);
    };
    for (std::int64_t x = squareOf(point.x - snap_); x <= squareOf(point.x + snap_); ++x)
        for (std::int64_t y = squareOf(point.y - snap_); y <= squareOf(point.y + snap_); ++y)
            for (auto [entry, end] = pointsByPlace_.equal_range(keyOf(x, y)); entry != end; ++entry)
                if (squaredDistance(points_[entry->second], point) <= snap_ * snap_)
                    return entry->second;
    const auto added = static_cast<VertexId>(points_.size());
    points_.push_back(point);
    pointsByPlace_.emplace(keyOf(squareOf(point.x), squareOf(point.y)), added);
    return added;
}

std::vector<Noder::Link> Noder::finish() {
    // A split bends a segment by up to the snap distance, which can make it touch something new.
    constexpr int maxRounds = 6;
    for (int round = 0; round < maxRounds; ++round) {
        findSplits();
        if (splits_.empty())
            break;
        applySplits();
    }
    std::vector<Link> links;
    links.reserve(pieces_.size());
    for (const Piece& piece : pieces_)
        links.emplace_back(std::minmax(piece.ends.first, piece.ends.second));
    std::ranges::sort(links);
    links.erase(std::unique(links.begin(), links.end()), links.end());
    return links;
}

void Noder::findSplits() {
    splits_.clear();
    const Bins bins(bounds_, pieces_.size() / 2);
    std::vector<std::pair<std::uint32_t, std::uint32_t>> entries;
    for (std::uint32_t piece = 0; piece < pieces_.size(); ++piece) {
        const Segment segment = segmentOf(piece);
        const CellRange range = bins.under(Box::around(segment.a, segment.b).grown(2 * snap_));
        for (int y = range.top; y < range.bottom; ++y) {
            Box row = bins.boxOf({0, y}).grown(2 * snap_);
            row.min.x = -infinity;
            row.max.x = infinity;
            const auto [enter, leave] = clip(segment, row).value_or(std::pair(0.0, 1.0));
            const CellRange columns = bins.under(Box::around(segment.at(enter), segment.at(leave)).grown(2 * snap_));
            for (int x = columns.left; x < columns.right; ++x)
                entries.emplace_back(bins.indexOf({x, y}), piece);
        }
    }
    std::ranges::sort(entries);
    for (auto first = entries.begin(); first != entries.end(); ++first)
        for (auto second = first + 1; second != entries.end() && second->first == first->first; ++second)
            if (!pieces_[first->second].isNoded || !pieces_[second->second].isNoded)
                compare(first->second, second->second);
}

void Noder::compare(std::uint32_t first, std::uint32_t second) {
    const Segment one = segmentOf(first);
    const Segment other = segmentOf(second);
    if (!Box::around(one.a, one.b).grown(snap_).overlaps(Box::around(other.a, other.b)))
        return;
    bool touches = false;
    for (const auto& [piece, neighbour] : {std::pair(first, second), std::pair(second, first)})
        for (const VertexId end : {pieces_[neighbour].ends.first, pieces_[neighbour].ends.second})
            touches = splitAt(piece, end) || touches;
    const auto fraction = touches ? std::nullopt : crossing(one, other);
    if (!fraction)
        return;
    Vec2 point = one.at(*fraction);
    for (const auto axis : {&Vec2::x, &Vec2::y})
        if (other.a.*axis == other.b.*axis)
            point.*axis = other.a.*axis;
    const VertexId meeting = pointAt(point);
    splitAt(first, meeting);
    splitAt(second, meeting);
}

/// Records a split if the point lies inside the piece. Returns whether the point touches the piece at all.
bool Noder::splitAt(std::uint32_t piece, VertexId point) {
    if (point == pieces_[piece].ends.first || point == pieces_[piece].ends.second)
        return true;
    const Segment segment = segmentOf(piece);
    const double fraction = nearestFraction(segment, points_[point]);
    if (fraction == 0 || fraction == 1 || squaredDistance(segment.at(fraction), points_[point]) > snap_ * snap_)
        return false;
    splits_.push_back({piece, fraction, point});
    return true;
}

void Noder::applySplits() {
    std::ranges::sort(splits_);
    splits_.erase(std::unique(splits_.begin(), splits_.end()), splits_.end());
    for (Piece& piece : pieces_)
        piece.isNoded = true;
    for (const Split& split : splits_) {
        Piece& rest = pieces_[split.piece];
        const VertexId start = std::exchange(rest.ends.first, split.point);
        rest.isNoded = false;
        pieces_.push_back({{start, split.point}, false});
    }
}

} // namespace waywright::detail
