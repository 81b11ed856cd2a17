#pragma once

#include "query/query_context.h"
#include "slide/disc_slider.h"

#include <waywright/nav/leg_splitter.h>
#include <waywright/nav/navigator.h>

namespace waywright::detail {

/// Answers Navigator::slide(). It places the start, and finds the seams that the disc crosses.
class SlideRunner {
public:
    /// The context must have begun.
    void run(QueryContext& context, const Location& from, Vec2 to, Slide& slide);

private:
    struct Start {
        MeshPoint given;
        MeshPoint clear; ///< Where the disc fits. It is not on the mesh if there is no such place.
        double radius = 0;
    };

    /// Slides with the seams that are welded now. Returns how far the start had to be pushed, or infinity.
    double attempt(Slide& slide);
    Start placeStart();
    /// Returns the surface under the end, or nothing after adding a seam that was crossed backward to `oneWays_`.
    std::optional<SurfaceIndex> followSeams(MeshPoint start, std::span<const Vec2> points, MeshPoint end);

    QueryContext* context_ = nullptr;
    Location from_;
    Vec2 to_;
    Slide other_;
    std::vector<Segment> oneWays_;
    DiscSlider slider_;
    NearestPointSearch nearestSearch_;
    LegSplitter splitter_;
    FloodFill flood_;
    LineWalker lineWalker_;
};

} // namespace waywright::detail
