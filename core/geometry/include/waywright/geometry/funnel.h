#pragma once

#include <waywright/geometry/vec2.h>

#include <algorithm>
#include <cstdint>
#include <vector>

namespace waywright::detail {

/// A state of the funnel algorithm: the shortest paths from a start to both ends of a gate (the edge between two
/// triangles), as indices into a FunnelTree. Copying one forks the search.
struct Funnel {
    std::uint32_t left = 0;
    std::uint32_t right = 0;
    std::uint32_t apex = 0; ///< The last bend that the two paths share.
};

/// Stores the bends of any number of funnels as a tree, in which each bend points to the one before it.
class FunnelTree {
public:
    struct Bend {
        Vec2 at;
        Vec2 step;         ///< The offset from the parent bend.
        double slack;      ///< The cross product with `step` below which a point counts as in line with it.
        double stepLength; ///< Negative until the bend is measured.
        double distance;   ///< The path length from the start.
        std::uint32_t parent;
        std::uint32_t tag; ///< The caller's id for this corner.
    };

    /// Clears the tree. With a radius, distances include a lower bound on the arc that a disc follows round each bend.
    Funnel begin(Vec2 start, std::uint32_t tag, double tolerance, double radius = 0) {
        tolerance_ = tolerance;
        radius_ = radius;
        count_ = 0;
        return addStart(start, tag);
    }

    /// Adds another root, which is its own parent.
    Funnel addStart(Vec2 start, std::uint32_t tag) {
        const std::uint32_t bend = add({start, {}, 0, 0, 0, count_, tag});
        return {bend, bend, bend};
    }

    const Bend& operator[](std::uint32_t bend) const { return bends_[bend]; }
    std::uint32_t size() const { return count_; }
    /// Removes the bends that were added since size() was `count`.
    void truncate(std::uint32_t count) { count_ = count; }

    /// Moves the left or right end of the gate to `point`, and moves the apex if the two sides cross. Most corners are
    /// dropped again within a few gates, so the new bend has no distance until measure() is called.
    template <bool OnRight>
    void advanceUnmeasured(Funnel& funnel, Vec2 point, std::uint32_t tag) {
        std::uint32_t& near = OnRight ? funnel.right : funnel.left;
        std::uint32_t parent = lastWrapped<OnRight>(near, funnel.apex, point);
        if (parent == funnel.apex) {
            parent = lastWrapped<!OnRight>(OnRight ? funnel.left : funnel.right, funnel.apex, point);
            if (parent != funnel.apex)
                measure(funnel.apex = parent);
        }
        near = attach(parent, point, tag);
    }
    void advanceUnmeasured(Funnel& funnel, bool onRight, Vec2 point, std::uint32_t tag) {
        onRight ? advanceUnmeasured<true>(funnel, point, tag) : advanceUnmeasured<false>(funnel, point, tag);
    }
    void measure(const Funnel& funnel) {
        measure(funnel.left);
        measure(funnel.right);
    }

    template <bool OnRight>
    void advance(Funnel& funnel, Vec2 point, std::uint32_t tag) {
        advanceUnmeasured<OnRight>(funnel, point, tag);
        measureStep(OnRight ? funnel.right : funnel.left);
    }
    void advance(Funnel& funnel, bool onRight, Vec2 point, std::uint32_t tag) {
        onRight ? advance<true>(funnel, point, tag) : advance<false>(funnel, point, tag);
    }

    /// Returns the last bend on the shortest path to a point beyond the gate.
    std::uint32_t lastBendToward(const Funnel& funnel, Vec2 point) const {
        const std::uint32_t bend = lastWrapped<false>(funnel.left, funnel.apex, point);
        return bend != funnel.apex ? bend : lastWrapped<true>(funnel.right, funnel.apex, point);
    }

    /// A lower bound on the length of a path through the gate to `target`, which ignores walls beyond the gate.
    double distanceThrough(const Funnel& funnel, Vec2 target) const {
        const Vec2 left = bends_[funnel.left].at;
        const Vec2 gate = bends_[funnel.right].at - left;
        // A point on the near side costs as much as its mirror image beyond the gate.
        if (const double behind = cross(gate, target - left); behind > 0)
            target -= perpendicular(gate) * (2 * behind / squaredLength(gate));
        return distanceTo(funnel, target);
    }

    double distanceTo(const Funnel& funnel, Vec2 point) const {
        return distanceVia(lastBendToward(funnel, point), point);
    }

    double distanceVia(std::uint32_t bend, Vec2 point) const {
        const Vec2 step = point - bends_[bend].at;
        return distanceAfter(bends_[bend], step, length(step));
    }

    /// Adds a bend after one that is measured.
    std::uint32_t extend(std::uint32_t parent, Vec2 point, std::uint32_t tag) {
        const std::uint32_t bend = attach(parent, point, tag);
        measureStep(bend);
        return bend;
    }

private:
    std::uint32_t attach(std::uint32_t parent, Vec2 point, std::uint32_t tag) {
        const Vec2 step = point - bends_[parent].at;
        return add({point, step, tolerance_ * (std::abs(step.x) + std::abs(step.y)), -1, 0, parent, tag});
    }

    void measure(std::uint32_t bend) {
        if (bends_[bend].stepLength >= 0)
            return;
        if (bends_[bends_[bend].parent].stepLength < 0)
            measure(bends_[bend].parent);
        measureStep(bend);
    }

    void measureStep(std::uint32_t index) {
        Bend& bend = bends_[index];
        bend.stepLength = length(bend.step);
        bend.distance = distanceAfter(bends_[bend.parent], bend.step, bend.stepLength);
    }

    template <bool OnRight>
    std::uint32_t lastWrapped(std::uint32_t bend, std::uint32_t apex, Vec2 point) const {
        for (; bend != apex; bend = bends_[bend].parent) {
            const double turn = cross(bends_[bend].step, point - bends_[bend].at);
            // Without the tolerance, rounding could send a path past a point on the gate and back to it.
            if ((OnRight ? turn : -turn) > bends_[bend].slack)
                break;
        }
        return bend;
    }

    double distanceAfter(const Bend& bend, Vec2 step, double stepLength) const {
        const double straight = bend.distance + stepLength;
        const double lengths = bend.stepLength * stepLength;
        if (radius_ * lengths <= 0)
            return straight;
        // Add the chord of the arc that the disc's centre follows.
        return straight + radius_ * std::sqrt(std::abs(2 - 2 * dot(bend.step, step) / lengths));
    }

    std::uint32_t add(const Bend& bend) {
        if (count_ == capacity_) [[unlikely]]
            bends_.resize(capacity_ = 2 * capacity_ + 256);
        bends_[count_] = bend;
        return count_++;
    }

    std::vector<Bend> bends_;
    std::uint32_t count_ = 0;
    std::uint32_t capacity_ = 0;
    double tolerance_ = 0;
    double radius_ = 0;
};

} // namespace waywright::detail
