#pragma once

#include "weighted/tolls.h"

namespace waywright::detail {

/// The smallest radius, in mesh tolerances, for which the regions' thinnest parts are more than rounding errors.
inline constexpr double minErodedRadius = 1e6;

/// Lists the convex regions near a triangle that a disc's centre must stay out of: a strip along each wall, a sector at
/// each corner that juts, and a plug in each gap that is too narrow. They keep 99% of the radius from every wall.
class KeepOuts {
public:
    struct Region {
        Box bounds;
        std::uint32_t firstSide;
        std::uint32_t endSide;
    };

    /// `start` is the wall mesh's triangle under a point inside `corners`.
    void gather(const NavMesh& walls, TriangleId start, const std::array<Vec2, 3>& corners, double radius);

    std::span<const Region> regions() const { return regions_; }
    std::span<const HalfPlane> sidesOf(const Region& region) const {
        return std::span(sides_).subspan(region.firstSide, region.endSide - region.firstSide);
    }

private:
    bool isWithin(const Segment& line, double margin) const;
    bool faces(const Segment& wall) const;
    bool overlaps(TriangleId triangle) const;
    void flood(TriangleId start);
    void addRectangle(const Segment& line, double ahead, double behind);
    void addSector(Edge wall);
    void close(const Box& bounds);

    const NavMesh* walls_ = nullptr;
    double radius_ = 0;
    std::array<Vec2, 3> corners_;
    std::array<HalfPlane, 3> rim_;
    Box bounds_;
    FloodFill flood_;
    FloodFill beneath_;
    std::vector<Edge> nearWalls_;
    std::vector<Region> regions_;
    std::vector<HalfPlane> sides_;
};

} // namespace waywright::detail
