#pragma once

#include <waywright/geometry/funnel.h>
#include <waywright/geometry/segment.h>
#include <waywright/navmesh/tri_mesh.h>
#include <waywright/navmesh/world.h>

namespace waywright::detail {

/// The bends of every wave's funnel, as a tree in which each bend points to the one before it.
class WaveTree {
public:
    struct Bend {
        Vec2 at;
        Vec2 heading;    ///< The unit direction from the parent bend.
        double distance; ///< The path length from the root.
        float radius;    ///< The radius of the arc that a path follows round it.
        std::uint32_t parent;
        double rest = -1; ///< The heuristic here, once it is known.
    };

    void begin(double tolerance) {
        tolerance_ = tolerance;
        count_ = 0;
    }
    Funnel addStart(Vec2 start) {
        const std::uint32_t bend = add({start, {}, 0, 0, count_});
        return {bend, bend, bend};
    }

    const Bend& operator[](std::uint32_t bend) const { return bends_[bend]; }
    double& restAt(std::uint32_t bend) { return bends_[bend].rest; }
    std::uint32_t size() const { return count_; }
    void truncate(std::uint32_t count) { count_ = count; }

    template <bool OnRight>
    void advance(Funnel& funnel, Vec2 point, float radius) {
        std::uint32_t& near = OnRight ? funnel.right : funnel.left;
        std::uint32_t parent = lastWrapped<OnRight>(near, funnel.apex, point);
        if (parent == funnel.apex)
            parent = funnel.apex = lastWrapped<!OnRight>(OnRight ? funnel.left : funnel.right, funnel.apex, point);
        near = extend(parent, point, radius);
    }

    std::uint32_t lastBendToward(const Funnel& funnel, Vec2 point) const {
        const std::uint32_t bend = lastWrapped<false>(funnel.left, funnel.apex, point);
        return bend != funnel.apex ? bend : lastWrapped<true>(funnel.right, funnel.apex, point);
    }

    /// Returns the last bend of the path that leaves the funnel in this direction.
    std::uint32_t lastBendHeading(const Funnel& funnel, Vec2 heading) const {
        for (std::uint32_t bend = funnel.left; bend != funnel.apex; bend = bends_[bend].parent)
            if (cross(bends_[bend].heading, heading) < 0)
                return bend;
        for (std::uint32_t bend = funnel.right; bend != funnel.apex; bend = bends_[bend].parent)
            if (cross(bends_[bend].heading, heading) > 0)
                return bend;
        return funnel.apex;
    }

    double distanceTo(const Funnel& funnel, Vec2 point) const {
        return distanceVia(lastBendToward(funnel, point), point);
    }

    double distanceVia(std::uint32_t bend, Vec2 point) const {
        const Bend& from = bends_[bend];
        const Vec2 step = point - from.at;
        const double run = length(step);
        return from.distance + run + (from.radius > 0 && run > 0 ? arcOf(from, step * (1 / run)) : 0);
    }

    std::uint32_t extend(std::uint32_t parent, Vec2 point, float radius) {
        const Bend& from = bends_[parent];
        const Vec2 step = point - from.at;
        const double run = length(step);
        const Vec2 heading = run > 0 ? step * (1 / run) : from.heading;
        return add({point, heading, from.distance + run + arcOf(from, heading), radius, parent});
    }

private:
    template <bool OnRight>
    std::uint32_t lastWrapped(std::uint32_t bend, std::uint32_t apex, Vec2 point) const {
        for (; bend != apex; bend = bends_[bend].parent) {
            const double turn = cross(bends_[bend].heading, point - bends_[bend].at);
            if ((OnRight ? turn : -turn) > tolerance_)
                break;
        }
        return bend;
    }

    /// The angle is within 4% up to 150 degrees, and too small beyond that.
    static double arcOf(const Bend& bend, Vec2 heading) {
        const double versine = 1 - dot(bend.heading, heading);
        return bend.radius * (std::abs(cross(bend.heading, heading)) + 0.565 * versine * versine);
    }

    std::uint32_t add(const Bend& bend) {
        if (count_ == capacity_) [[unlikely]] {
            const Bend kept = bend;
            bends_.resize(capacity_ = 2 * capacity_ + 256);
            bends_[count_] = kept;
            return count_++;
        }
        bends_[count_] = bend;
        return count_++;
    }

    std::vector<Bend> bends_;
    std::uint32_t count_ = 0;
    std::uint32_t capacity_ = 0;
    double tolerance_ = 0;
};

/// A wave on terrain of one cost. Reaching a point costs `base` plus `weight` times its distance through the funnel.
struct Wave {
    Funnel funnel;
    std::uint32_t source = 0;
    double base = 0;
    double weight = 1;
};

/// A search's target is an EndpointId, or this plus the index of a goal.
inline constexpr std::uint32_t firstGoal = 0x80000000;

/// A path to a target. A cheaper one may follow.
struct Arrival {
    std::uint32_t target;
    double cost;
    double tolls = 0; ///< The part of the cost that is tolls.
    // The rest tell the search that found it where the path is.
    std::uint32_t bend = 0;
    std::uint32_t source = 0;
    std::uint32_t last = none; ///< The triangle or the approach that it ends in.
};

/// A corner of the path that a search found.
struct Waypoint {
    Vec2 at;
    bool isOnWall = false;    ///< It is a wall's corner, which a disc must go around.
    Segment border;           ///< The border that the path crosses here, if any.
    double weight = 0;        ///< The cost per unit of length on the way to it.
    bool isGuide = false;     ///< It is no corner, but the disc should pass through it.
    SurfaceIndex surface = 0; ///< Only a RoadmapSearch gives it.

    bool canSlide() const { return border.a != border.b; }
};

/// A wave's cost at some distance along a gate.
struct Sample {
    double along;
    double cost;
};

/// Returns the direction that crosses a gate at an angle with this cosine to `along`, the gate's own direction.
inline Vec2 headingAcross(Vec2 along, double cosine) {
    return along * cosine - perpendicular(along) * std::sqrt(1 - cosine * cosine);
}

} // namespace waywright::detail
