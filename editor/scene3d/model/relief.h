#pragma once

#include "scene3d/model/space.h"

#include <waywright/map/color.h>
#include <waywright/map/height_field.h>

namespace waywright::editor {

enum class Form { Flat, Water, Low, Wall, Tree };

/// How a terrain stands out from the ground.
struct Look {
    Form form = Form::Flat;
    Color color; ///< Clear for flat ground and water, whose colours are in the texture.

    bool operator==(const Look&) const = default;
};

/// Goes by the terrain's movement modes and, if it has none, by its id.
Look lookOf(const Terrain& terrain);

/// What the rest of the map decides about one surface's shape. Lengths are in the surface's own coordinates.
struct Setting {
    std::vector<Look> looks; ///< For each terrain.
    double unit = 1;         ///< About a metre.
    double wallHeight = 1;
    double base = 0; ///< The height of its underside.
    double maxSlope = 45;

    bool operator==(const Setting&) const = default;
};

/// One surface as a solid: its ground, with walls standing on it, water sunk into it and lots cut out of it.
class Relief {
public:
    /// `holes` are convex. `heights` is the range of the surface's own.
    Relief(Surface surface, Setting setting, std::vector<Polygon> holes, std::pair<double, double> heights);

    const Surface& surface() const { return surface_; }
    HeightField ground() const { return {surface_, setting_.maxSlope}; }
    const Setting& setting() const { return setting_; }
    const std::vector<Polygon>& holes() const { return holes_; }
    std::pair<double, double> heights() const { return heights_; }
    Volume volume() const;

    Look lookOfCell(Cell cell) const;
    /// A shape of trees that is small and round is one tree, and its look is a tree's. Otherwise it is a hedge.
    Look lookOfShape(std::size_t shape) const;
    /// Nothing off the surface or in a hole.
    std::optional<Look> lookAt(Vec2 point) const;
    /// From the ground to the top.
    double riseOf(Form form) const;
    /// The shapes whose bounds reach into the box, in order.
    std::vector<std::size_t> shapesIn(const Box& box) const;

    /// The boxes in which it differs from an earlier state of the same surface.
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

/// The lowest and highest of a surface's heights. Given its earlier state it reads only what changed, and the range
/// may then be wider than need be.
std::pair<double, double> heightRange(const Surface& surface, const Relief* before);

} // namespace waywright::editor
