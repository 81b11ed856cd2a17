#pragma once

#include "weighted/wave.h"

#include <span>

namespace waywright::detail {

/// A part of a terrain border from which a wave spreads, approximately as if from one virtual source behind the border.
struct Window {
    Segment opening; ///< The left end comes first.
    Vec2 image;      ///< The virtual source.
    double base = 0; ///< The cost at the virtual source.
    /// Set for a wave that runs along the border and turns back to the costlier side. It is where the wave met the
    /// border.
    std::optional<Vec2> slidesFrom;
    /// Whether another wave covers the ground beyond each end of the opening, so that this one need not bend round it.
    bool hasLeftNeighbour = false;
    bool hasRightNeighbour = false;
};

/// Refracts a wave by Snell's law at a gate that borders terrain of another cost.
class Refraction {
public:
    /// `beyond` is the new terrain's cost. The windows' costs are exact at their ends, and within about `tolerance`
    /// between them. The result is valid until the next call.
    std::span<const Window> cross(const WaveTree& tree, const Wave& wave, double beyond, double tolerance);

private:
    Vec2 pointAt(double along) const;
    Sample sampleAt(double along) const;
    double whereSlopeIs(double slope) const;
    void cover(Sample left, Sample right, int splitsLeft);
    void turnBack(Sample from, double until);

    const WaveTree* tree_ = nullptr;
    Wave wave_;
    Segment gate_;
    double width_ = 0;
    Vec2 along_;
    Vec2 back_; ///< Points toward the side that the wave came from.
    double beyond_ = 1;
    double tolerance_ = 0;
    std::vector<Window> windows_;
};

} // namespace waywright::detail
