#include "mesh/course.h"

#include "mesh/steering.h"

namespace waywright::detail::mesh {
namespace {

/// Two ways are the same, or opposite, if the cosine between them is beyond this.
constexpr double parallelCosine = 0.85;

} // namespace

Course courseOf(const Context& context, const SolverAgent& agent) {
    Course course{.speed = length(agent.velocity)};
    const double ahead = agent.isVehicle() ? 14 * agent.lengthScale() + course.speed * followingSeconds +
                                                 course.speed * course.speed / (2 * agent.params.acceleration)
                                           : walkersLookaheadSeconds * agent.speed();
    PooledVector<Vec2> points = pointsAhead(agent, ahead);
    for (std::size_t index = points.size() - 1; agent.steering.laneShift != 0 && index > 0; --index)
        points[index] += perpendicular(index > 1 ? normalized(points[index] - points[index - 1]) : agent.heading) *
                         agent.steering.laneShift;
    course.points =
        transformed(context.sim.world.toWorld(agent.location.surface, context.crowd.now), std::move(points));
    course.length = polylineLength(course.points);
    course.bounds = Box::around(course.points);
    return course;
}

Contact contactOf(const Course& course, std::span<const Vec2> other, double reach) {
    Contact contact;
    const Box near = Box::around(other).grown(reach);
    double along = 0;
    for (std::size_t index = 1; index < course.points.size(); ++index) {
        const Segment piece{course.points[index - 1], course.points[index]};
        const double run = distance(piece.a, piece.b);
        const int samples = near.overlaps(Box::around(std::array{piece.a, piece.b}))
                                ? static_cast<int>(std::min(3 * run / reach, 100.0)) + 1
                                : 0;
        for (int sample = 0; sample < samples; ++sample) {
            const double fraction = 1.0 * sample / samples;
            const Vec2 point = piece.at(fraction);
            std::size_t met = 1;
            while (met < other.size() && squaredDistance({other[met - 1], other[met]}, point) >= reach * reach)
                ++met;
            if (met == other.size() && contact)
                return contact;
            if (met < other.size() && !contact)
                contact = {along + fraction * run, 0, normalized(piece.b - piece.a),
                           normalized(other[met] - other[met - 1])};
            contact.out = along + fraction * run;
        }
        if (samples == 0 && contact)
            return contact;
        along += run;
    }
    return contact;
}

bool isCrossing(const Contact& contact, bool areBothDriving, bool doBothTurn) {
    const double cosine = dot(contact.direction, contact.otherDirection);
    if (areBothDriving && contact.in > 0)
        return cosine < 0.99 && (cosine > -parallelCosine || doBothTurn);
    return std::abs(cosine) < parallelCosine;
}

} // namespace waywright::detail::mesh
