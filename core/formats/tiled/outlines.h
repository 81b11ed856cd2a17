#pragma once

#include "tiled/tiled_file.h"

#include <waywright/geometry/affine.h>

namespace waywright::formats {

/// An object, and the one in its template, which supplies whatever it lacks.
struct TiledObject {
    TiledNode own;
    TiledNode model;

    const TiledNode& holderOf(const char* attribute) const { return own.find(attribute) ? own : model; }
    double number(const char* name) const { return holderOf(name).number(name); }
    Vec2 pair(const char* x, const char* y) const { return {number(x), number(y)}; }
    std::string className() const { return own.className().empty() ? model.className() : own.className(); }
    /// The one of the two that says what shape it has.
    const TiledNode& shape() const;
};

/// From the coordinates that objects have on an isometric grid to pixels on the screen.
Affine isometricProjection(Vec2 tileSize);
/// Turns about the origin, as Tiled's `rotation` does.
Affine turning(double degrees);

/// From the points of an object's polygon or polyline to screen pixels.
Affine toScreenOf(const TiledObject& object, const Affine& projection);

/// The ground that an object other than a tile covers, in screen pixels. A polyline becomes strips of this width, and
/// points and text cover nothing.
std::vector<Polygon> outlinesOf(const TiledObject& object, const Affine& projection, double lineWidth);

} // namespace waywright::formats
