#include "query/query_context.h"

#include <waywright/nav/portal_clearance.h>

namespace waywright::detail {

std::vector<double> fractionsWithClearance(const World& world, std::uint32_t portal, std::size_t agentType,
                                           std::vector<double> fractions) {
    const Map& map = world.map();
    QueryContext context;
    if (!mayBeSeam(map.portals[portal]) || !context.begin(world, {map.agentTypes[agentType].id}, 0))
        return fractions;
    context.weldOpenSeams();

    const SurfaceIndex surface = world.data().layout->surfacesOf(portal)[0];
    const Segment& span = map.portals[portal].from.span;
    if (const SeamJoint* joint = context.weldedWorld() ? context.weldedWorld()->jointOf(portal) : nullptr) {
        const Segment& cut = joint->cuts[0];
        for (const auto& [start, end] : joint->openings) {
            const Vec2 middle = cut.a + normalized(cut.b - cut.a) * ((start + end) / 2);
            fractions.push_back(nearestFraction(span, context.locationOn(surface, middle).at));
        }
    }
    std::erase_if(fractions, [&](double fraction) { return !context.hasRoomAt(portal, {surface, span.at(fraction)}); });
    return fractions;
}

} // namespace waywright::detail
