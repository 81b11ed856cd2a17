#include "tiled/geometry.h"

#include <waywright/formats/text_tools.h>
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

TileGrid::TileGrid(const TiledNode& map)
    : orientation(map.text("orientation", "orthogonal")), tileSize(map.pair("tilewidth", "tileheight")),
      size(map.pair("width", "height")), step(tileSize) {
    const bool isStaggered = orientation == "staggered" || orientation == "hexagonal";
    if (!isStaggered && orientation != "orthogonal" && orientation != "isometric")
        map.refuse("the map is " + excerpt(orientation) +
                   ", and only orthogonal, isometric, staggered and hexagonal maps can be imported");
    if (std::min(tileSize.x, tileSize.y) < (isStaggered ? 2 : 1))
        map.refuse(std::string("the map needs a tile width and height of at least ") + (isStaggered ? "2" : "1"));
    if (orientation == "isometric") {
        projection = Affine{{size.y * tileSize.x / 2, 0}} * isometricProjection(tileSize);
        step.x = tileSize.y;
    } else if (isStaggered) {
        const bool isByColumn = map.text("staggeraxis") == "x";
        const double length = orientation == "hexagonal" ? map.number("hexsidelength") : 0;
        if (length < 0 || length > (isByColumn ? tileSize.x : tileSize.y))
            map.refuse("the side of a hexagon must be from 0 to the size of a tile");
        const Vec2 side = isByColumn ? Vec2{length, 0} : Vec2{0, length};
        // Tiled works in whole pixels.
        const Vec2 slant{std::floor((tileSize.x - side.x) / 2), std::floor((tileSize.y - side.y) / 2)};
        staggeredGrid = {slant, side, isByColumn, map.text("staggerindex") == "even"};
        tileSize = staggeredGrid->tileSize();
    }
}

Vec2 TileGrid::cornerOf(Cell tile) const {
    if (staggeredGrid)
        return staggeredGrid->cornerOf(tile);
    return projection({tile.x * step.x, tile.y * step.y}) - Vec2{orientation == "isometric" ? tileSize.x / 2 : 0, 0};
}

SourceGrid TileGrid::sourceGrid() const {
    if (!staggeredGrid)
        return {step, projection};
    // A staggered diamond gets cells of half its width and height. A hexagon gets square cells, about as long as its
    // shortest side.
    const double side = std::max(staggeredGrid->side.x, staggeredGrid->side.y);
    if (side == 0)
        return {staggeredGrid->slant};
    const double slanted = std::floor(length(staggeredGrid->slant));
    const double cell = std::clamp(side, slanted / 2, slanted);
    return {{cell, cell}};
}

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
