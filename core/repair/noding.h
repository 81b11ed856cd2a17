#pragma once

#include <waywright/navmesh/tri_mesh.h>

namespace waywright::detail {

/// Nodes segments: splits them where they cross or touch, so that they meet only at shared ends. Anything within `snap`
/// counts as touching, so rounding never opens a crack between a corner and the edge that it was drawn on.
class Noder {
public:
    using Link = std::pair<VertexId, VertexId>;

    Noder(const Box& bounds, double snap) : bounds_(bounds), snap_(snap) {}

    /// Segments with `isNoded` are known not to cross each other, so they are not compared with each other.
    void add(const Segment& segment, bool isNoded);
    /// Splits the segments, and returns each piece once as a pair of indices into points().
    std::vector<Link> finish();
    const std::vector<Vec2>& points() const { return points_; }

private:
    struct Piece {
        Link ends;
        bool isNoded;
    };
    struct Split {
        std::uint32_t piece;
        double fraction;
        VertexId point;

        // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the comparison with 0 in it for a pointer.
        auto operator<=>(const Split&) const = default;
    };

    std::int64_t squareOf(double coordinate) const;
    std::size_t firstSlotOf(std::int64_t x, std::int64_t y) const;
    void listByPlace(VertexId point);
    VertexId pointAt(Vec2 point);
    Segment segmentOf(std::uint32_t piece) const {
        return {points_[pieces_[piece].ends.first], points_[pieces_[piece].ends.second]};
    }
    void findSplits();
    void compare(std::uint32_t first, std::uint32_t second);
    bool splitAt(std::uint32_t piece, VertexId point);
    void applySplits();

    Box bounds_;
    double snap_;
    std::vector<Vec2> points_;
    std::vector<VertexId> pointsByPlace_; ///< A hash table with linear probing. Its size is a power of two.
    std::vector<Piece> pieces_;
    std::vector<Split> splits_;
};

} // namespace waywright::detail
