#pragma once

#include <waywright/navmesh/tri_mesh.h>

namespace waywright::detail {

/// Finds the walls that a beam of rays meets, by triangular expansion: the beam passes from triangle to triangle, and
/// splits at each corner. It widens one side of a corridor, and its rays are the corridor's cross-sections.
///
/// The rays are parallel, or their lines meet in one point. A share from 0 to 1 picks one, in the order of travel.
class Beam {
public:
    struct Ray {
        Vec2 from;
        Vec2 along;

        Vec2 at(double depth) const { return from + along * depth; }
    };
    /// A range of rays that all end on one wall, or else at one depth.
    struct Piece {
        double first;
        double last;
        Edge wall = none;
        double depth = 0;
    };
    /// Shares that differ by less than this count as equal.
    static constexpr double leastShare = 1e-9;

    /// The rays end at the depth `reach`, and must not cross before it.
    void begin(const TriMesh& mesh, const Ray& first, const Ray& last, bool onRight, double reach);
    /// Follows a range of rays that leave a triangle by this side. Ranges must be cast in order.
    void castThrough(Edge exit, double first, double last);
    /// Follows a range of rays that start in this triangle.
    void castFrom(TriangleId triangle, double first, double last);
    /// Returns pieces that cover every share. Rays that were not cast have no depth.
    std::span<const Piece> finish();

    Ray rayAt(double share) const {
        return {lerp(first_.from, last_.from, share), lerp(first_.along, last_.along, share)};
    }
    /// Returns where one of the piece's rays ends.
    Vec2 endOf(const Piece& piece, double share) const;

private:
    /// Is positive if the point lies on the side of the later rays.
    double aheadOf(const Ray& ray, Vec2 point) const { return sign_ * cross(ray.along, point - ray.from); }
    void expand(Piece range);
    void stopAtCorner(double share, Vec2 corner);
    void add(const Piece& piece);

    const TriMesh* mesh_ = nullptr;
    Ray first_;
    Ray last_;
    double sign_ = 1;
    double reach_ = 0;
    std::vector<Piece> waiting_; ///< A stack of ranges. Here `wall` is the next edge, which may be open.
    std::vector<Piece> pieces_;
};

} // namespace waywright::detail
