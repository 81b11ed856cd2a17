#pragma once

#include "scene3d/model/space.h"

#include <waywright/map/color.h>
#include <waywright/map/height_field.h>

namespace waywright::editor {

enum class Form { Flat, Water, Low, Wall, Tree };

/// How a terrain is extruded and coloured in 3D.
struct Look {
    Form form = Form::Flat;
    Color color; ///< Transparent for flat ground and water, whose colours come from the texture.

    bool operator==(const Look&) const = default;
};

/// Chooses a style from the terrain's movement modes or, if it has none, from words in its id.
Look lookOf(const Terrain& terrain);

/// The inputs to a surface's model that come from the rest of the map. Lengths are in the surface's coordinates.
struct Setting {
    std::vector<Look> looks; ///< Indexed by terrain.
    double unit = 1;         ///< See SceneModel::metre().
    double wallHeight = 1;
    double base = 0; ///< The height of the surface's underside.
    double maxSlope = 45;

    bool operator==(const Setting&) const = default;
};

/// One surface as a solid: its ground, with walls standing on it, water sunk into it and lots cut out of it.
class Relief {
public:
    /// `holes` must be convex. `heights` holds the lowest and highest ground height, as from heightRange().
    Relief(Surface surface, Setting setting, std::vector<Polygon> holes, std::pair<double, double> heights);

    const Surface& surface() const { return surface_; }
    HeightField ground() const { return {surface_, setting_.maxSlope}; }
    const Setting& setting() const { return setting_; }
    const std::vector<Polygon>& holes() const { return holes_; }
    std::pair<double, double> heights() const { return heights_; }
    Volume volume() const;

    Look lookOfCell(Cell cell) const;
    /// Returns a shape's style. A small, compact shape of tree terrain is one tree, and any other is a wall-like hedge.
    Look lookOfShape(std::size_t shape) const;
    /// Returns the style at a point, or nothing if the point is off the surface or in a hole.
    std::optional<Look> lookAt(Vec2 point) const;
    /// Returns the height of an extrusion's top above the ground. It is negative for water.
    double riseOf(Form form) const;
    /// Returns the indices of the shapes whose bounds overlap the box, in rising order.
    std::vector<std::size_t> shapesIn(const Box& box) const;

    /// Returns the regions that differ from an earlier model of the same surface.
    std::vector<Box> changesSince(const Relief& before) const;

private:
    static constexpr int binsAcross = 16;
    Cell binOf(Vec2 point) const;

    Surface surface_;
    Setting setting_;
    std::vector<Polygon> holes_;
    std::vector<Box> holeBounds_;
    std::pair<double, double> heights_;
    std::vector<Box> shapeBounds_;
    std::vector<std::vector<std::uint32_t>> shapesByBin_; ///< Empty if there are no shapes.
};

/// Returns a surface's lowest and highest height. If `before` is given, only the changed cells are read, and the range
/// may then be wider than necessary.
std::pair<double, double> heightRange(const Surface& surface, const Relief* before);

} // namespace waywright::editor
