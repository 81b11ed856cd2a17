#pragma once

#include "weighted/wavefront.h"

#include <waywright/nav/reach.h>

namespace waywright::detail {

/// Takes the convex polygon that runs from `first` to the end of `corners`, and appends one half of it.
void appendHalf(std::vector<Vec2>& corners, std::size_t first, double sign);

/// Cuts out the ground that a Wavefront has reached within a cost.
class CostContour {
public:
    /// A convex area, in the coordinates of the mesh.
    struct Area {
        TriangleId triangle = none;
        std::span<const Wavefront::Visit> visits;
        std::vector<Vec2> corners;
        std::vector<double> costs;
    };

    /// Lists the areas that cost at most `maxCost` to reach, to within 1%. They are valid until the next call.
    std::span<const Area> areasWithin(Wavefront& front, double maxCost);

private:
    double costAt(Vec2 point) const;
    void cover(std::size_t first, int splitsLeft);
    bool isNearlyLinear(std::span<const Vec2> corners) const;
    void addPartWithin(std::span<const Vec2> corners);

    const Wavefront* front_ = nullptr;
    double maxCost_ = 0;
    TriangleId triangle_ = none;
    std::span<const Wavefront::Visit> visits_; ///< Those of the cell that is being cut.
    std::vector<Vec2> corners_;                ///< A stack of polygons, each a part of the one before.
    std::vector<double> costs_;                ///< At the corners of the last of them.
    ReusedList<Area> areas_;
};

} // namespace waywright::detail
