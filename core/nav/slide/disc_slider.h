#pragma once

#include <waywright/navmesh/line_walker.h>

namespace waywright::detail {

/// Collide and slide for a disc on one wall mesh. The disc heads for a target, and where a wall stops it, follows that
/// wall in the direction that brings it nearer. Every move is a swept disc, so it cannot pass through anything.
class DiscSlider {
public:
    /// A point slides as a disc this small. It then never lies on a wall, where it could be taken to be on either side.
    static double minRadiusOn(const TriMesh& mesh);

    /// Appends the end of each move to `points`, and returns the last position. The disc must fit at `from`. Its centre
    /// does not cross any of `oneWays` from right to left.
    MeshPoint slide(const TriMesh& mesh, MeshPoint from, Vec2 target, double radius, std::span<const Segment> oneWays,
                    std::vector<Vec2>& points);
    /// Returns the normal of the wall that stopped the last slide most squarely, or zero.
    Vec2 normal() const;

private:
    struct Contact {
        Segment wall;
        Vec2 normal;
    };

    /// Returns the part of a move that the disc can make.
    Vec2 sweep(Vec2 move);
    void findContacts();
    Vec2 bestMoveAlongWalls();

    const TriMesh* mesh_ = nullptr;
    MeshPoint at_;
    Vec2 target_;
    double radius_ = 0;
    std::span<const Segment> oneWays_;
    std::vector<Contact> contacts_;
    FloodFill flood_;
    LineWalker lineWalker_;
};

} // namespace waywright::detail
