#pragma once

#include "scene3d/model/math3d.h"

#include <waywright/geometry/box_index.h>
#include <waywright/map/color.h>
#include <waywright/map/height_field.h>

namespace waywright::editor {

enum class Extrusion { Flat, Water, Low, Wall, Tree };

/// How a terrain is extruded and coloured in 3D.
struct TerrainStyle {
    Extrusion extrusion = Extrusion::Flat;
    Color color; ///< Transparent for flat ground and water, whose colours come from the texture.

    bool operator==(const TerrainStyle&) const = default;
};

/// Chooses a style from the terrain's movement modes or, if it has none, from words in its id.
TerrainStyle styleOf(const Terrain& terrain);

/// The inputs to a surface's model that come from the rest of the map. Lengths are in the surface's coordinates.
struct SurfaceParams {
    std::vector<TerrainStyle> styles; ///< Indexed by terrain.
    double metre = 1;                 ///< See SceneModel::metre().
    double wallHeight = 1;
    double base = 0; ///< The height of the surface's underside.
    double maxSlope = 45;

    bool operator==(const SurfaceParams&) const = default;
};

/// One surface as a solid: its ground, with walls standing on it, water sunk into it and lots cut out of it.
class SurfaceModel {
public:
    /// `holes` must be convex. `heights` holds the lowest and highest ground height, as from heightRange().
    SurfaceModel(Surface surface, SurfaceParams params, std::vector<Polygon> holes, std::pair<double, double> heights);

    const Surface& surface() const { return surface_; }
    HeightField ground() const { return {surface_, params_.maxSlope}; }
    const SurfaceParams& params() const { return params_; }
    const std::vector<Polygon>& holes() const { return holes_; }
    std::pair<double, double> heights() const { return heights_; }
    BoundingVolume volume() const;

    TerrainStyle styleOfCell(Cell cell) const;
    /// Returns a shape's style. A small, compact shape of tree terrain is one tree, and any other is a wall-like hedge.
    TerrainStyle styleOfShape(std::size_t shape) const;
    /// Returns the style at a point, or nothing if the point is off the surface or in a hole.
    std::optional<TerrainStyle> styleAt(Vec2 point) const;
    /// Returns the height of an extrusion's top above the ground. It is negative for water.
    double riseOf(Extrusion extrusion) const;
    /// Returns the indices of the shapes whose bounds overlap the box, in rising order.
    std::vector<std::uint32_t> shapesIn(const Box& box) const { return shapeIndex_.overlapping(box); }

    /// Returns the regions that differ from an earlier model of the same surface.
    std::vector<Box> changesSince(const SurfaceModel& before) const;

private:
    Surface surface_;
    SurfaceParams params_;
    std::vector<Polygon> holes_;
    std::vector<Box> holeBounds_;
    std::pair<double, double> heights_;
    std::vector<Box> shapeBounds_;
    detail::BoxIndex shapeIndex_;
};

/// Returns a surface's lowest and highest height. If `before` is given, only the changed cells are read, and the range
/// may then be wider than necessary.
std::pair<double, double> heightRange(const Surface& surface, const SurfaceModel* before);

} // namespace waywright::editor
