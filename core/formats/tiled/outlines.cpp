#include "tiled/outlines.h"

#include <numbers>
#include <waywright/geometry/transform.h>

namespace waywright::formats {
namespace {

/// A box whose corners are quarters of an ellipse with these radii.
Polygon roundedBox(Vec2 size, Vec2 radii) {
    constexpr int stepsPerCorner = 6;
    Polygon polygon;
    for (int corner = 0; corner < 4; ++corner) {
        const Vec2 centre{corner == 0 || corner == 3 ? size.x - radii.x : radii.x,
                          corner < 2 ? size.y - radii.y : radii.y};
        for (int step = 0; step <= stepsPerCorner; ++step) {
            const double angle = (corner + static_cast<double>(step) / stepsPerCorner) * std::numbers::pi / 2;
            const Vec2 point = centre + Vec2{radii.x * std::cos(angle), radii.y * std::sin(angle)};
            if (polygon.empty() || std::min(distance(point, polygon.back()), distance(point, polygon.front())) > 1e-6)
                polygon.push_back(point);
        }
    }
    return polygon;
}

/// They overlap at the joints, so that nothing slips between them.
std::vector<Polygon> stripsAlong(const Polygon& line, double width) {
    std::vector<Polygon> strips;
    for (std::size_t index = 1; index < line.size(); ++index) {
        const Vec2 from = line[index - 1];
        const Vec2 to = line[index];
        if (from == to)
            continue;
        const Vec2 ahead = (to - from) * (width / 2 / distance(from, to));
        const Vec2 aside = perpendicular(ahead);
        strips.push_back({from - ahead - aside, to + ahead - aside, to + ahead + aside, from - ahead + aside});
    }
    return strips;
}

} // namespace

Affine isometricProjection(Vec2 tileSize) {
    const double across = tileSize.x / tileSize.y / 2;
    return {{}, {across, 0.5}, {-across, 0.5}};
}

Affine turning(double degrees) {
    const Vec2 xAxis = Transform(Pose{.rotation = degrees}).xAxis();
    return {{}, xAxis, perpendicular(xAxis)};
}

std::vector<Polygon> outlinesOf(const TiledFile& file, pugi::xml_node object, const Affine& projection,
                                double lineWidth) {
    const Affine toScreen =
        Affine{projection(file.pair(object, "x", "y"))} * turning(file.number(object, "rotation")) * projection;
    if (const pugi::xml_node line = object.child("polyline"))
        return stripsAlong(toScreen(file.points(line)), lineWidth);
    const Vec2 size = file.pair(object, "width", "height");
    const double shorter = std::min(size.x, size.y);
    Polygon outline;
    if (const pugi::xml_node polygon = object.child("polygon"))
        outline = file.points(polygon);
    else if (shorter <= 0 || !object.child("point").empty() || !object.child("text").empty())
        return {};
    else if (!object.child("ellipse").empty())
        outline = roundedBox(size, size / 2);
    else if (!object.child("capsule").empty())
        outline = roundedBox(size, Vec2{shorter, shorter} / 2);
    else
        outline = cornersOf({{}, size});
    if (outline.size() < 3)
        return {};
    return {toScreen(outline)};
}

} // namespace waywright::formats
