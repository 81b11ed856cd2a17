// What keeps a Wavefront small: dominance between labels, and the heuristic that orders them.

#include "weighted/wavefront.h"

namespace waywright::detail {
namespace {

/// Weighted A*: it gives up to this share of the cost for a much narrower search.
constexpr double fastExtraWaveWeight = 0.01;
/// The smallest gain for which a gate takes another label, as a share of the route's cost.
constexpr double minGain = 0.002;
/// The landmarks' bound is taken to be linear along a gate up to this width, in raster spacings, or if its middle is
/// off the line by no more than this share of the route's cost.
constexpr double widestEvenGate = 1.5;
constexpr double evenGateError = 0.005;
/// The bound can dip between its samples, so crossing such a gate from end to end may cost at most this share.
constexpr double dearestEvenGate = 0.1;
/// Interpolation can be wrong by about this share of the cost of crossing a raster cell. An error of up to the second
/// share of the route's cost is accepted.
constexpr double rasterErrorCells = 0.2;
constexpr double rasterErrorShare = 0.005;
/// A distant virtual source leaves this much rounding error in a length, for each unit of its window's width. A wave
/// that counted such gains could circle a corner for ever.
constexpr double roundingPerWidth = 1e-8;
constexpr int maxDominanceSplits = 3;

} // namespace

double Wavefront::extraHeuristicWeightOf(const Rules& rules) {
    return rules.exact ? 0 : fastExtraWaveWeight;
}

/// Adds a label to its gate's list and drops the labels that it dominates. Returns false if it is itself dominated. A
/// wave that meets a cheaper one head on can stop too, so both directions share the list that starts at `first`.
bool Wavefront::admit(const Wave& wave, const Span& span, std::uint32_t entry, bool isBorder, std::uint32_t& first) {
    // A disc passes a wall's corner at a distance, so that is where the costs are compared.
    const auto costAtEnd = [&](const WaveTree::Bend& end, double sign) {
        const double inset = isBorder ? 0 : std::min<double>(end.radius, span.width / 2);
        return wave.base + wave.weight * (end.distance + sign * inset * dot(end.heading, span.along));
    };
    Label label{wave, costAtEnd(tree_[wave.funnel.left], 1), costAtEnd(tree_[wave.funnel.right], -1), entry, none,
                false};
    const double rounding = wave.weight * (100 * mesh_->tolerance + roundingPerWidth * span.width);
    const double slack = rules_.exact && isUniform_ ? mesh_->tolerance : coarseness_ * minGain * scale_ + rounding;
    for (std::uint32_t* link = &first; *link != none;) {
        Label& other = labels_[*link];
        const bool isAlongside = other.entry == entry;
        const double leftGain = (isAlongside ? other.left : other.right) - label.left;
        const double rightGain = (isAlongside ? other.right : other.left) - label.right;
        if (leftGain <= slack && rightGain <= slack && dominatesInside(other, label, span, slack))
            return false;
        if (leftGain >= 0 && rightGain >= 0 && dominatesInside(label, other, spanOf(other.wave), 0)) {
            other.dropped = true;
            *link = other.rival;
        } else {
            link = &other.rival;
        }
    }
    label.rival = std::exchange(first, static_cast<std::uint32_t>(labels_.size()));
    labels_.push_back(label);
    return true;
}

/// Given that `a` is cheaper than `b` at both ends of b's gate, tells whether it is cheaper in between.
bool Wavefront::dominatesInside(const Label& a, const Label& b, const Span& span, double slack) const {
    // Paths from one source cannot cross. Another source may be better in the middle only.
    if (a.wave.source == b.wave.source)
        return true;
    if (rules_.exact && isUniform_)
        return false;
    const bool isAlongside = a.entry == b.entry;
    const auto costAtEnd = [&](bool isLeft) {
        return a.wave.base +
               a.wave.weight * tree_[isLeft == isAlongside ? a.wave.funnel.left : a.wave.funnel.right].distance;
    };
    return staysBelow(a.wave, b.wave, span, {0, costAtEnd(true)}, {span.width, costAtEnd(false)}, slack,
                      maxDominanceSplits);
}

/// Whether `a` costs no more than `b` between two samples of `a`. Both costs are convex along the gate, so it is enough
/// that the line through the samples does. Where the line is farthest above `b`, the interval is split.
bool Wavefront::staysBelow(const Wave& a, const Wave& b, const Span& span, Sample left, Sample right, double slack,
                           int splitsLeft) const {
    const double slope = (right.cost - left.cost) / (right.along - left.along);
    if (std::abs(slope) >= b.weight)
        return true;
    const Vec2 heading = headingAcross(span.along, slope / b.weight);
    const std::uint32_t bend = tree_.lastBendHeading(b.funnel, heading);
    const Vec2 offset = span.gate.a - tree_[bend].at;
    if (b.base + b.weight * (tree_[bend].distance + dot(heading, offset)) + slack >= left.cost - slope * left.along)
        return true;
    const double along = cross(heading, offset) / cross(span.along, heading);
    if (!(along > left.along && along < right.along))
        return true;
    const Vec2 point = span.gate.a + span.along * along;
    const Sample middle{along, costAt(a, point)};
    return middle.cost <= b.base + b.weight * tree_.distanceVia(bend, point) + slack &&
           (splitsLeft == 0 || (staysBelow(a, b, span, left, middle, slack, splitsLeft - 1) &&
                                staysBelow(a, b, span, middle, right, slack, splitsLeft - 1)));
}

void Wavefront::queueLast(const Span& span) {
    const Wave& wave = labels_.back().wave;
    const double least = heuristic_.landmarks && hasLandmarksOn(triangleUnder(cellOf(labels_.back().entry)))
                             ? leastByLandmarks(wave, span)
                             : leastAlong(wave, span, heuristic_.bySubgoals(span.gate, tree_[wave.funnel.apex].at));
    // The bound along a wide gate of costly ground can be very loose, but the bound on the way here still holds.
    Label& label = labels_.back();
    const double tolls = hasCells_ ? sources_[wave.source].tolls : 0;
    label.scale = std::max(least - tolls, scale_);
    const double key = label.scale + tolls;
    const double ahead = std::max(key - std::max(label.left, label.right), 0.0);
    open_.push(key + extraHeuristicWeightOf(rules_) * ahead, static_cast<std::uint32_t>(labels_.size() - 1));
}

/// Returns the least, along the gate, of the wave's cost plus a linear bound on the rest.
double Wavefront::leastAlong(const Wave& wave, const Span& span, Heuristic::Line rest) const {
    const double full = wave.weight * span.width;
    const double fall = std::clamp(rest.left - rest.right, -full, full);
    const Vec2 heading = headingAcross(span.along, fall / full);
    const WaveTree::Bend& bend = tree_[tree_.lastBendHeading(wave.funnel, heading)];
    const double atLeft = std::min(rest.left, rest.right + fall);
    const Vec2 offset = span.gate.a - bend.at;
    // The minimum may lie on the rest of the gate, if the span is only a part of it.
    const double slant = cross(span.along, heading);
    const double margin = 1e-6 * span.width;
    if (const double along = slant == 0 ? 0 : cross(heading, offset) / slant; along < -margin)
        return costAt(wave, span.gate.a) + atLeft;
    else if (along > span.width + margin)
        return costAt(wave, span.gate.b) + atLeft - fall;
    return wave.base + wave.weight * (bend.distance + dot(heading, offset)) + atLeft;
}

bool Wavefront::hasLandmarksOn(TriangleId triangle) {
    if (!weldedMesh_)
        return true;
    const SurfaceIndex surface = weldedMesh_->originOf(triangle).surface;
    if (!isOnObject_.has(surface))
        isOnObject_.set(surface, isOnObject(context_->world().data(), surface));
    return !isOnObject_.get(surface, true);
}

double Wavefront::restFrom(Vec2 point, TriangleId triangle) {
    return heuristic_.landmarks && hasLandmarksOn(triangle) ? restAt(point, weightOf(triangle))
                                                            : heuristic_.bySubgoals(point);
}

double Wavefront::restAt(Vec2 point, double weight) const {
    const double error = rasterErrorCells * weight * heuristic_.landmarks->spacing();
    return std::max(heuristic_.bySubgoals(point),
                    heuristic_.byLandmarks(point) - std::max(error - rasterErrorShare * scale_, 0.0));
}

double Wavefront::leastByLandmarks(const Wave& wave, const Span& span) {
    const auto restAtEnd = [&](std::uint32_t bend) {
        double& rest = tree_.restAt(bend);
        return rest = rest < 0 ? restAt(tree_[bend].at, wave.weight) : rest;
    };
    return leastBetween(wave, span, {0, restAtEnd(wave.funnel.left)}, {span.width, restAtEnd(wave.funnel.right)},
                        infinity);
}

/// Returns the least of `known` and of the wave's cost plus the heuristic between two samples of the heuristic. Along a
/// wide gate that can dip far below its value at the ends, so the interval is halved until it is nearly linear.
double Wavefront::leastBetween(const Wave& wave, const Span& span, Sample left, Sample right, double known) const {
    const double width = right.along - left.along;
    const Span part{{span.gate.a + span.along * left.along, span.gate.a + span.along * right.along}, span.along, width};
    // Near the goal the heuristic curves like the distance to it, even along a narrow gate.
    const double full = wave.weight * width;
    const double curvedSag = full * full / (4 * (left.cost + right.cost + full / 2));
    if (width <= widestEvenGate * heuristic_.landmarks->spacing())
        return std::min(known, leastAlong(wave, part, {left.cost, right.cost}) - curvedSag);
    const Sample middle{left.along + width / 2, restAt(part.gate.at(0.5), wave.weight)};
    const double sag = (left.cost + right.cost) / 2 - middle.cost;
    const double least = leastAlong(wave, part, {left.cost, right.cost}) - std::max(sag, 0.0);
    if ((std::abs(sag) <= evenGateError * scale_ && full <= dearestEvenGate * scale_) || least - std::abs(sag) >= known)
        return std::min(known, least);
    if (costAt(wave, part.gate.a) + left.cost < costAt(wave, part.gate.b) + right.cost)
        return leastBetween(wave, span, middle, right, leastBetween(wave, span, left, middle, known));
    return leastBetween(wave, span, left, middle, leastBetween(wave, span, middle, right, known));
}

} // namespace waywright::detail
