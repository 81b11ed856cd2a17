#include "tiled/outlines.h"

#include <waywright/geometry/transform.h>

#include <numbers>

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

/// Returns a rectangle for each segment of a line. They overlap at the joints, so that no gap is left.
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

Affine rotationBy(double degrees) {
    const Vec2 xAxis = Transform(Pose{.rotation = degrees}).xAxis();
    return {{}, xAxis, perpendicular(xAxis)};
}

const TiledNode& TiledObject::shape() const {
    const bool hasOwn = std::ranges::any_of(std::array{"ellipse", "capsule", "point", "text"},
                                            [&](const char* mark) { return own.hasMark(mark); });
    return !prototype || hasOwn || own.points("polygon") || own.points("polyline") ? own : prototype;
}

Affine toScreenOf(const TiledObject& object, const Affine& projection) {
    return Affine{projection(object.pair("x", "y"))} * rotationBy(object.number("rotation")) *
           Affine{{}, projection.xAxis, projection.yAxis};
}

std::vector<Polygon> outlinesOf(const TiledObject& object, const Affine& projection, double lineWidth) {
    const Affine toScreen = toScreenOf(object, projection);
    const TiledNode& shape = object.shape();
    if (const std::optional<Polygon> line = shape.points("polyline"))
        return stripsAlong(toScreen(*line), lineWidth);
    const Vec2 size = object.pair("width", "height");
    const double shorter = std::min(size.x, size.y);
    Polygon outline;
    if (std::optional<Polygon> polygon = shape.points("polygon"))
        outline = std::move(*polygon);
    else if (shape.hasMark("point") || shape.hasMark("text") || shorter < 0)
        return {};
    else if (shorter == 0) // A rectangle with no width or no height is a line.
        return stripsAlong(toScreen(Polygon{{}, size}), lineWidth);
    else if (shape.hasMark("ellipse"))
        outline = roundedBox(size, size / 2);
    else if (shape.hasMark("capsule"))
        outline = roundedBox(size, Vec2{shorter, shorter} / 2);
    else
        outline = cornersOf({{}, size});
    if (outline.size() < 3)
        return {};
    return {toScreen(outline)};
}

} // namespace waywright::formats
