#include "weighted/tolls.h"

namespace waywright::detail {
namespace {

// A zone's polygon has 32 sides, so its corners lie this many radii from the centre.
constexpr double zoneCornerRadii = 1.005;
constexpr Vec2 zoneSideTurn{0.98078528040323043, 0.19509032201612825};
/// A path that only touches a zone, to within this distance, pays nothing.
constexpr double grazeDistance = 1e-6;

} // namespace

bool Tolls::Zone::contains(Vec2 point) const {
    return meets({point, point});
}

bool Tolls::Zone::meets(const Segment& line) const {
    Segment inside = line;
    for (const HalfPlane& cut : cuts) {
        const double a = cut.signedDistance(inside.a);
        const double b = cut.signedDistance(inside.b);
        if (a > 0 && b > 0)
            return false;
        if (a > 0 || b > 0)
            (a > 0 ? inside.a : inside.b) = inside.at(a / (a - b));
    }
    return distance(inside, at) < radius - grazeDistance;
}

void Tolls::Zone::appendSides(std::vector<HalfPlane>& sides) const {
    std::array<Vec2, 32> normals{{{1, 0}}};
    for (std::size_t index = 1; index < normals.size(); ++index)
        normals[index] = normals[index - 1] * zoneSideTurn.x + perpendicular(normals[index - 1]) * zoneSideTurn.y;
    // A square first and then ever finer corners keeps each cut short.
    for (const std::size_t stride : {8, 4, 2, 1})
        for (std::size_t index = stride % 8; index < normals.size(); index += std::min<std::size_t>(2 * stride, 8))
            sides.push_back(HalfPlane::behind(at + normals[index] * radius, normals[index]));
    for (const HalfPlane& cut : cuts)
        if (cut.normal != Vec2{})
            sides.push_back({cut.normal, cut.offset + grazeDistance});
}

void Tolls::begin(const QueryContext& context, const MeshLocation& from, const MeshLocation& to) {
    zones_.clear();
    for (const PlacedToll& toll : context.tolls()) {
        const auto cutAt = [&](const MeshLocation& end) {
            const Vec2 outward = end.meshPoint.at - toll.at;
            if (!end.meshPoint || end.surface != toll.surface || length(outward) > zoneCornerRadii * toll.radius)
                return HalfPlane{};
            if (outward == Vec2{})
                return HalfPlane{{1, 0}, -infinity};
            return HalfPlane::behind(end.meshPoint.at - normalized(outward) * (4 * grazeDistance), normalized(outward));
        };
        std::array cuts{cutAt(from), cutAt(to)};
        if (cuts[0].normal != Vec2{} && cuts[1].normal != Vec2{})
            cuts[0].offset = -infinity;
        if (toll.cost > 0)
            zones_.push_back({toll, cuts});
    }
}

double Tolls::atPortal(QueryContext& context, EndpointId entry) const {
    double total = 0;
    for (const Zone& zone : zones_) {
        const auto covers = [&](EndpointId endpoint) {
            const LinkEndpoint& end = context.layout().endpoints[endpoint];
            return end.surface == zone.surface &&
                   std::min(distance(zone.at, end.at), distance(zone.at, context.standAt(endpoint).at)) <= zone.radius;
        };
        const bool isPaid =
            context.layout().endpoints[entry].surface == zone.surface && zone.contains(context.standAt(entry).at);
        if (!isPaid && (covers(entry) || covers(farSide(entry))))
            total += zone.cost;
    }
    return total;
}

double Tolls::along(SurfaceIndex surface, std::span<const Vec2> points) const {
    double total = 0;
    for (const Zone& zone : zones_)
        for (std::size_t index = 1; zone.surface == surface && index < points.size(); ++index)
            if (zone.meets({points[index - 1], points[index]}) && !zone.contains(points[index - 1]))
                total += zone.cost;
    return total;
}

} // namespace waywright::detail
