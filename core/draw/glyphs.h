#pragma once

#include <waywright/draw/draw_list.h>

namespace waywright::draw {

enum class Glyph { Walk, Door, Stairs, Teleport, Shore, Lock, Cross, Flag, Start, Swap, Diamond };

/// Draws marks that keep their size on the screen into a layer of world coordinates.
struct GlyphPen {
    Layer& layer;
    double pixel;

    /// A white glyph on a round plate, whose radius is in pixels.
    void badge(Vec2 at, Glyph glyph, Color plate, double radius) const;
    void arrowhead(Vec2 tip, Vec2 direction, Color color, double size) const;
    void dot(Vec2 at, Color fill, double radius) const;
};

} // namespace waywright::draw
