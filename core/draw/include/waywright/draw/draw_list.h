#pragma once

#include <waywright/map/color.h>
#include <waywright/map/map.h>

#include <variant>

namespace waywright::draw {

/// The visible area. Drawing may skip whatever lies outside it or is smaller than a pixel.
struct Viewport {
    Box box;
    double pixel = 1;   ///< The size of one pixel, in map units.
    bool solid = false; ///< Set by the 3D view, which draws the ground and the agents' bodies itself.
};

struct Stroke {
    Color color;
    double width = 1; ///< In pixels.
    bool dashed = false;
};

/// A row-major image that is stretched over a box.
struct Raster {
    Box box;
    int width = 0;
    int height = 0;
    std::vector<Color> pixels;
    bool smooth = false;
};

/// Triangles that are filled with no visible seam where they touch.
struct Triangles {
    Color fill;
    std::vector<std::array<Vec2, 3>> corners;
};

/// A polygon that is filled by the even-odd rule.
struct Area {
    Color fill;
    Stroke stroke;
    Polygon polygon;
};

struct Lines {
    Stroke stroke;
    std::vector<Segment> segments;
};

struct Polyline {
    Stroke stroke;
    std::vector<Vec2> points;
};

struct Discs {
    Color fill;
    Stroke stroke;
    double radius = 0;
    std::vector<Vec2> centres;
};

/// Text on a background plate, upright and of a fixed size at any zoom. Labels are drawn over everything else, and of
/// two that overlap only the later is shown.
struct Label {
    Vec2 at;
    std::string text;
    double lift = 0; ///< Pixels from `at` up to its centre.
    Color color = colors::ink;
    Color plate = colors::white.withOpacity(0.8);
};

using Item = std::variant<Raster, Triangles, Area, Lines, Polyline, Discs, Label>;

/// Items that share a coordinate system, drawn in order.
struct Layer {
    std::optional<SurfaceIndex> surface; ///< The surface that the items lie on, if any.
    Transform toWorld;
    Polygon clip; ///< Empty for none.
    double opacity = 1;
    std::vector<Item> items;
};

/// A picture that is independent of any toolkit: layers from the bottom up.
using DrawList = std::vector<Layer>;

} // namespace waywright::draw
