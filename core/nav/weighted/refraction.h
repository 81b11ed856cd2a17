#pragma once

#include <waywright/geometry/funnel.h>
#include <waywright/geometry/segment.h>

namespace waywright::detail {

/// A wave on ground of one cost: to reach a point costs `base` plus `weight` times its distance in the funnel.
struct Wave {
    Funnel funnel;
    double base = 0;
    double weight = 1;
};

/// A part of a border from which a wave spreads, nearly as if it came from one point behind the border.
struct Window {
    Segment opening; ///< Left end first.
    Vec2 image;      ///< That point.
    double base = 0; ///< The cost that it would have.
    /// For a wave that turns back to the dearer side: where it came onto the border, to run along it.
    std::optional<Vec2> slidesFrom;
};

/// Works out how a wave goes on from its gate, which is a border with ground of another cost.
class Refraction {
public:
    /// The windows' costs are exact at their ends, and out by no more than about `tolerance` between them.
    /// The list holds until the next call.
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
    Vec2 back_; ///< Toward the side that the wave came from.
    double beyond_ = 1;
    double tolerance_ = 0;
    std::vector<Window> windows_;
};

/// The direction that crosses a gate, which runs along `along`, with this cosine to it.
inline Vec2 headingAcross(Vec2 along, double cosine) {
    return along * cosine - perpendicular(along) * std::sqrt(1 - cosine * cosine);
}

/// The last bend of the path that leaves the funnel in this direction.
inline std::uint32_t lastBendHeading(const FunnelTree& tree, const Funnel& funnel, Vec2 heading) {
    return tree.lastBendToward(funnel, tree[funnel.left].at + heading * (1e7 * (1 + tree[funnel.left].distance)));
}

} // namespace waywright::detail
