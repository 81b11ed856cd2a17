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
        std::uint32_t stretch; ///< The path's first stretch in it.
    };
    /// A bend outside the channel, where the path has left a triangle by its side and will return.
    struct Stray {
        std::uint32_t link;
        Vec2 at;
    };

    bool followChannel();
    bool listLinks();
    void listStrays();
    Edge onward(Edge entry, Vec2 from, Vec2 heading) const;
    bool isNarrow(Edge side, Vec2 point) const;
    Vec2 middleOf(std::uint32_t link) const;
    bool widen(Edge side, bool onRight, Vec2 near, std::span<const Stray> strays);
    void addSection(Vec2 left, Vec2 right);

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
