#pragma once

#include "legs/corridor_band.h"

namespace waywright::detail {

/// Measures the corridor in which an agent may steer along a path. It is the channel of triangles that the path
/// crosses, with their gates for cross-sections. Where an open side of the channel comes near the path, a Beam from the
/// opposite corner pushes that side out. A corridor of limited width is a CorridorBand instead.
class CorridorMeasurer {
public:
    struct Size {
        double width;  ///< The greatest length of a cross-section, which may be infinity.
        double margin; ///< An open side that is nearer than this to the path is pushed out to twice as far.
    };

    /// `points` run from triangle `first` to `last`, which may be `none` if it is unknown. Fills `left` and `right`
    /// with equally many points.
    void measure(const TriMesh& mesh, std::span<const Vec2> points, TriangleId first, TriangleId last, Size size,
                 std::vector<Vec2>& left, std::vector<Vec2>& right);

private:
    /// A triangle of the channel.
    struct Link {
        Edge entry;
        Edge exit;
        std::uint32_t stretch; ///< The path's first stretch in it.

        /// Returns the side that is neither of its gates.
        Edge side() const { return edgeAt(triangleOf(entry), 3 - sideOf(entry) - sideOf(exit)); }
    };
    /// A bend outside the channel, where the path has left a triangle by its side and will return.
    struct Stray {
        std::uint32_t link;
        Vec2 at;
    };

    bool followChannel();
    bool listLinks();
    void listStrays();
    void passEnd(const Link& link, Vec2 end);
    bool isWideOpen(Edge side) const;
    bool isNear(Edge side, Vec2 point) const;
    Vec2 middleOf(std::uint32_t link) const;
    bool widen(const Link& link, Vec2 near, std::span<const Stray> strays);
    void addGate(Edge exit);

    const TriMesh* mesh_ = nullptr;
    std::span<const Vec2> points_;
    double margin_ = 0;
    std::vector<Vec2>* left_ = nullptr;
    std::vector<Vec2>* right_ = nullptr;

    LineWalker lineWalker_;
    std::vector<Link> links_;
    std::vector<Stray> strays_;
    std::vector<Edge> outside_; ///< The edges by which the path got to where it strays.
    Beam beam_;
    CorridorBand band_;
};

} // namespace waywright::detail
