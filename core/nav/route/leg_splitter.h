#pragma once

#include "route/route.h"

namespace waywright::detail {

/// A stretch of a route that lies on one surface, in the coordinates of its ground.
struct LegPart {
    SurfaceIndex surface = 0;
    std::vector<Vec2> points;
    Spot from; ///< In the mesh of walls.
    Spot to;
    const Joint* joint = nullptr; ///< The seam that it ends at, if any.
    double gap = 0;               ///< How far it is from there to the next part.

    /// Whether it leaves by the `to` end of its seam.
    bool isBackward() const { return joint && joint->surfaces[1] == surface; }
};

/// Splits a line over a Ground where it crosses seams.
class LegSplitter {
public:
    /// An end that lies on a seam counts as being on the surface given for it. The parts hold until the next call.
    std::span<const LegPart> split(const Ground& ground, const Tariff& tariff, const Position& from,
                                   std::span<const Vec2> points, const Position& to);

private:
    TriangleId terrainTriangleOn(const Sheet& sheet, const Position& end);
    LegPart& addPart(SurfaceIndex surface, Spot from);
    void crossTo(const Sheet& sheet, Spot leaving, Spot entering, double gap);

    LegPart& last() { return parts_[count_ - 1]; }

    std::vector<LegPart> parts_; ///< The first `count_` are in use; the rest keep their memory.
    std::size_t count_ = 0;
    std::vector<Trail::Stretch> stretches_;
    Trail trail_;
    Flood flood_;
};

} // namespace waywright::detail
