#include "weighted/refraction.h"

namespace waywright::detail {
namespace {

constexpr int maxSplits = 5;
/// A flat front has its virtual source at infinity. These limits on its distance, in half window widths, keep the front
/// flat enough and its costs precise enough.
constexpr double nearestFlatImage = 1e3;
constexpr double farthestFlatImage = 1e6;
constexpr double steepestSlope = 0.9995;

/// The virtual source of a front, relative to the middle of its window.
struct Image {
    double along;
    double behind;
    double lead; ///< How much more the middle costs than the source, as a length.

    double lengthTo(double offset) const { return std::sqrt((offset - along) * (offset - along) + behind * behind); }
};

/// Fits a virtual source, given how much later the front reaches the window's two ends than its middle, as lengths. A
/// flat front is bent by much less than `tolerance`.
Image imageOf(double half, double left, double right, double tolerance) {
    const double farthestImage = std::clamp(8 * half / tolerance, nearestFlatImage, farthestFlatImage);
    // Lowering the middle keeps the ends as they are, and makes the front curved enough to have a finite source.
    const double flattest = (1 - (left - right) * (left - right) / (4 * half * half)) * half / farthestImage;
    const double lowering = std::min(std::max(0.0, flattest - left - right) / 2, half - std::max(left, right));
    left += lowering;
    right += lowering;
    const double range = std::max(0.0, (2 * half * half - left * left - right * right) / (2 * (left + right)));
    const double along = (left - right) * (left + right + 2 * range) / (4 * half);
    return {along, std::sqrt(std::max(0.0, range * range - along * along)), range + lowering};
}

} // namespace

std::span<const Window> Refraction::cross(const WaveTree& tree, const Wave& wave, double beyond, double tolerance) {
    tree_ = &tree;
    wave_ = wave;
    gate_ = {tree[wave.funnel.left].at, tree[wave.funnel.right].at};
    width_ = distance(gate_.a, gate_.b);
    along_ = (gate_.b - gate_.a) / width_;
    back_ = perpendicular(along_);
    beyond_ = beyond;
    tolerance_ = tolerance;
    windows_.clear();

    // Beyond the critical angle, it pays to enter the cheaper terrain sooner and run along its border.
    const bool isCheaper = beyond < wave.weight;
    const Sample left = sampleAt(isCheaper ? whereSlopeIs(-beyond) : 0);
    const Sample right = sampleAt(isCheaper ? std::max(left.along, whereSlopeIs(beyond)) : width_);
    cover(left, right, maxSplits);
    for (Window& window : windows_) {
        window.hasLeftNeighbour = &window != &windows_.front();
        window.hasRightNeighbour = &window != &windows_.back();
    }
    turnBack(left, 0);
    turnBack(right, width_);
    return windows_;
}

Vec2 Refraction::pointAt(double along) const {
    return along == width_ ? gate_.b : gate_.a + along_ * along;
}

Sample Refraction::sampleAt(double along) const {
    const double length = along == 0        ? (*tree_)[wave_.funnel.left].distance
                          : along == width_ ? (*tree_)[wave_.funnel.right].distance
                                            : tree_->distanceTo(wave_.funnel, pointAt(along));
    return {along, wave_.base + wave_.weight * length};
}

/// Returns the distance along the gate at which the cost rises at this rate, or the nearest end of the gate.
double Refraction::whereSlopeIs(double slope) const {
    const Vec2 heading = headingAcross(along_, slope / wave_.weight);
    const Vec2 bend = (*tree_)[tree_->lastBendHeading(wave_.funnel, heading)].at - gate_.a;
    const double along = dot(bend, along_) - dot(heading, along_) * dot(bend, back_) / dot(heading, back_);
    return along < 1e-6 * width_ ? 0 : along > (1 - 1e-6) * width_ ? width_ : along;
}

void Refraction::cover(Sample left, Sample right, int splitsLeft) {
    const double half = (right.along - left.along) / 2;
    if (half < 1e-6 * width_ || std::abs(left.cost - right.cost) >= 2 * half * beyond_ * steepestSlope) {
        const Sample& cheaper = left.cost < right.cost ? left : right;
        windows_.push_back({{pointAt(cheaper.along), pointAt(cheaper.along)}, pointAt(cheaper.along), cheaper.cost});
        return;
    }
    const Sample middle = sampleAt(left.along + half);
    const Image image =
        imageOf(half, (left.cost - middle.cost) / beyond_, (right.cost - middle.cost) / beyond_, tolerance_ / beyond_);
    const double base = middle.cost - beyond_ * image.lead;
    // The fit's error is at most the sag of the costs between the ends.
    if (splitsLeft > 0 && (left.cost + right.cost) / 2 - middle.cost > 2 * tolerance_) {
        const auto misses = [&](Sample sample) {
            return std::abs(base + beyond_ * image.lengthTo(sample.along - middle.along) - sample.cost) > tolerance_;
        };
        // The costs curve most near the point at which they sag the most.
        const double steepest = steepestSlope * wave_.weight;
        const double deepest = whereSlopeIs(std::clamp((right.cost - left.cost) / (2 * half), -steepest, steepest));
        const Sample split = sampleAt(std::clamp(deepest, left.along + half / 64, right.along - half / 64));
        if (misses(split) || misses(sampleAt(middle.along - half / 2)) || misses(sampleAt(middle.along + half / 2))) {
            cover(left, split, splitsLeft - 1);
            cover(split, right, splitsLeft - 1);
            return;
        }
    }
    windows_.push_back({{pointAt(left.along), pointAt(right.along)},
                        pointAt(middle.along) + along_ * image.along + back_ * image.behind,
                        base});
}

void Refraction::turnBack(Sample from, double until) {
    const double run = until - from.along;
    // Turning back is useless unless it is cheaper than the direct way.
    if (run == 0 || from.cost + beyond_ * std::abs(run) > sampleAt(until).cost - tolerance_)
        return;
    const double half = std::abs(run) / 2;
    const double rise = run / 2 * beyond_ / wave_.weight;
    const Image image = imageOf(half, -rise, rise, tolerance_ / wave_.weight);
    windows_.push_back({{pointAt(std::max(from.along, until)), pointAt(std::min(from.along, until))},
                        pointAt(from.along + run / 2) + along_ * image.along - back_ * image.behind,
                        from.cost + beyond_ * half - wave_.weight * image.lead,
                        pointAt(from.along),
                        run<0, run> 0});
}

} // namespace waywright::detail
