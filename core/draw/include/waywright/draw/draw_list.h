#pragma once

#include <waywright/map/color.h>
#include <waywright/map/map.h>

#include <variant>

namespace waywright::draw {

/// What a picture covers. Whatever lies outside may be left out, and so may detail finer than a pixel.
struct Viewport {
    Box box;
    double pixel = 1;   ///< The length that one pixel covers.
    bool solid = false; ///< For a 3D view, which lays out the ground and stands agents up itself: both are left out.
};

struct Stroke {
    Color color;
    double width = 1; ///< In pixels.
    bool dashed = false;
};

/// Rows of colours stretched over a box.
struct Raster {
    Box box;
    int width = 0;
    int height = 0;
    std::vector<Color> pixels;
    bool smooth = false;
};

/// Filled without seams where they touch.
struct Triangles {
    Color fill;
    std::vector<std::array<Vec2, 3>> corners;
};

/// Filled by the even-odd rule.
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

/// Plain text on a plate, upright and of one size at any zoom. Labels go over all else; of two that overlap, the
/// later is kept.
struct Label {
    Vec2 at;
    std::string text;
    double lift = 0; ///< Pixels from `at` up to its centre.
    Color color = colors::ink;
    Color plate = colors::white.withOpacity(0.8);
};

using Item = std::variant<Raster, Triangles, Area, Lines, Polyline, Discs, Label>;

/// Items in one frame of coordinates, drawn in order.
struct Layer {
    std::optional<SurfaceIndex> surface; ///< The ground that they lie on, if any.
    Transform toWorld;
    Polygon clip; ///< Empty for none.
    double opacity = 1;
    std::vector<Item> items;
};

/// A picture that any toolkit can show: layers from the bottom up.
using DrawList = std::vector<Layer>;

} // namespace waywright::draw
