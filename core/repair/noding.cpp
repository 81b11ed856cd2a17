#include "noding.h"

#include <waywright/base/sort.h>
#include <waywright/repair/predicates.h>

namespace waywright::detail {

void Noder::add(const Segment& segment, bool isNoded) {
    const VertexId a = pointAt(segment.a);
    const VertexId b = pointAt(segment.b);
    if (a != b)
        pieces_.push_back({{a, b}, isNoded});
}

std::int64_t Noder::squareOf(double coordinate) const {
    return static_cast<std::int64_t>(std::floor(coordinate / (snap_ * 97) + 0.5));
}

std::size_t Noder::firstSlotOf(std::int64_t x, std::int64_t y) const {
    const std::uint64_t key = static_cast<std::uint64_t>(x) * 0x9e3779b97f4a7c15U + static_cast<std::uint64_t>(y);
    return static_cast<std::size_t>((key ^ key >> 29U) * 0xbf58476d1ce4e5b9U >> 32U) & (pointsByPlace_.size() - 1);
}

void Noder::listByPlace(VertexId point) {
    std::size_t slot = firstSlotOf(squareOf(points_[point].x), squareOf(points_[point].y));
    while (pointsByPlace_[slot] != none)
        slot = (slot + 1) & (pointsByPlace_.size() - 1);
    pointsByPlace_[slot] = point;
}

/// Returns the earliest point within the snap distance, or else a new one.
VertexId Noder::pointAt(Vec2 point) {
    if (2 * points_.size() >= pointsByPlace_.size()) {
        pointsByPlace_.assign(std::max<std::size_t>(4 * pointsByPlace_.size(), 64), none);
        for (VertexId known = 0; known < points_.size(); ++known)
            listByPlace(known);
    }
    VertexId found = none;
    for (std::int64_t x = squareOf(point.x - snap_), right = squareOf(point.x + snap_); x <= right; ++x)
        for (std::int64_t y = squareOf(point.y - snap_), bottom = squareOf(point.y + snap_); y <= bottom; ++y)
            for (std::size_t slot = firstSlotOf(x, y); pointsByPlace_[slot] != none;
                 slot = (slot + 1) & (pointsByPlace_.size() - 1))
                if (squaredDistance(points_[pointsByPlace_[slot]], point) <= snap_ * snap_)
                    found = std::min(found, pointsByPlace_[slot]);
    if (found != none)
        return found;
    points_.push_back(flushed(point));
    listByPlace(static_cast<VertexId>(points_.size() - 1));
    return static_cast<VertexId>(points_.size() - 1);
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
    sort(links);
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
    sort(entries);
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
    sort(splits_);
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
