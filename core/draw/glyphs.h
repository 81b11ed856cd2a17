#pragma once

#include <waywright/draw/draw_list.h>

namespace waywright::draw {

enum class Glyph { Walk, Door, Stairs, Teleport, Shore, Lock, Cross, Flag, Start, Swap, Diamond };

/// Draws symbols of a fixed screen size into a layer that has world coordinates.
struct GlyphPen {
    Layer& layer;
    double pixel;

    /// Draws a white glyph on a disc. `radius` is in pixels.
    void badge(Vec2 at, Glyph glyph, Color plate, double radius) const;
    void arrowhead(Vec2 tip, Vec2 direction, Color color, double size) const;
    void dot(Vec2 at, Color fill, double radius) const;
};

} // namespace waywright::draw
