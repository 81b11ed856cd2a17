#pragma once

#include "mesh/phases.h"

namespace waywright::detail::mesh {

constexpr double followingSeconds = 0.6;
constexpr double walkersLookaheadSeconds = 3;

/// Where a course comes within reach of something.
struct Contact {
    double in = infinity; ///< Distances along the course.
    double out = 0;
    Vec2 direction;      ///< The course's own, at `in`.
    Vec2 otherDirection; ///< That of the course that it meets.

    explicit operator bool() const { return in < infinity; }
};

/// The line that an agent means to travel in the next seconds, in world coordinates.
struct Course {
    PooledVector<Vec2> points;
    double length = 0;
    double speed = 0;
    Box bounds;

    bool turns() const {
        const std::size_t count = points.size();
        return count > 3 &&
               dot(normalized(points[2] - points[0]), normalized(points[count - 1] - points[count - 3])) < 0.8;
    }
};

Course courseOf(const Context& context, const SolverAgent& agent);

/// Finds the first stretch of `course` that lies within `reach` of the other polyline, by sampling.
Contact contactOf(const Course& course, std::span<const Vec2> other, double reach);

/// Two that merge cross, and so do two that turn across each other's lanes. Others that go the same or opposite ways
/// only follow or pass each other.
bool isCrossing(const Contact& contact, bool areBothDriving, bool doBothTurn);

} // namespace waywright::detail::mesh
