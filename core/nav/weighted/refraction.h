#pragma once

#include <waywright/geometry/funnel.h>
#include <waywright/geometry/segment.h>

namespace waywright::detail {

/// A wave on terrain of one cost. Reaching a point costs `base` plus `weight` times its distance through the funnel.
struct Wave {
    Funnel funnel;
    double base = 0;
    double weight = 1;
};

/// A part of a terrain border from which a wave spreads, approximately as if from one virtual source behind the border.
struct Window {
    Segment opening; ///< The left end comes first.
    Vec2 image;      ///< The virtual source.
    double base = 0; ///< The cost at the virtual source.
    /// Set for a wave that runs along the border and turns back to the costlier side. It is where the wave met the
    /// border.
    std::optional<Vec2> slidesFrom;
};

/// Refracts a wave by Snell's law at a gate that borders terrain of another cost.
class Refraction {
public:
    /// `beyond` is the new terrain's cost. The windows' costs are exact at their ends, and within about `tolerance`
    /// between them. The result is valid until the next call.
    std::span<const Window> cross(const FunnelTree& tree, const Wave& wave, double beyond, double tolerance);

private:
    struct Sample {
        double along;
        double cost;
    };

    Vec2 pointAt(double along) const;
    Sample sampleAt(double along) const;
    double whereSlopeIs(double slope) const;
    void cover(Sample left, Sample middle, Sample right, int splitsLeft);
    void turnBack(Sample from, double until);

    const FunnelTree* tree_ = nullptr;
    Wave wave_;
    Segment gate_;
    double width_ = 0;
    Vec2 along_;
    Vec2 back_; ///< Points toward the side that the wave came from.
    double beyond_ = 1;
    double tolerance_ = 0;
    std::vector<Window> windows_;
};

/// Returns the direction that crosses a gate at an angle with this cosine to `along`, the gate's own direction.
inline Vec2 headingAcross(Vec2 along, double cosine) {
    return along * cosine - perpendicular(along) * std::sqrt(1 - cosine * cosine);
}

/// Returns the last bend of the path that leaves the funnel in this direction.
inline std::uint32_t lastBendHeading(const FunnelTree& tree, const Funnel& funnel, Vec2 heading) {
    return tree.lastBendToward(funnel, tree[funnel.left].at + heading * (1e7 * (1 + tree[funnel.left].distance)));
}

} // namespace waywright::detail
