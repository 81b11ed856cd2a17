#pragma once

#include <waywright/geometry/transform.h>
#include <waywright/map/cell_grid.h>
#include <waywright/map/terrain.h>

#include <optional>

namespace waywright {

/// A polygon of one terrain, drawn over the grid and over the shapes before it.
struct Shape {
    std::string id;
    TerrainIndex terrain = 0;
    Polygon polygon;
    UnknownFields unknown;
    GameData data;

    bool operator==(const Shape&) const = default;
};

/// What a key leaves out comes from the surface's own pose.
struct MotionKey {
    double time = 0;
    std::optional<Vec2> position;
    std::optional<double> rotation;
    std::optional<double> elevation;
    UnknownFields unknown;

    bool operator==(const MotionKey&) const = default;
};

struct Motion {
    std::vector<MotionKey> keys; ///< In order of time. With none, the surface stands still.
    bool loop = false;
    UnknownFields unknown;

    bool operator==(const Motion&) const = default;
};

enum class SurfaceKind { World, Lot, Floor, Object };

/// A piece of ground with its own grid and coordinates.
struct Surface {
    std::string id;
    SurfaceKind kind = SurfaceKind::World;
    std::string parent; ///< Empty for the world.
    Pose pose;
    double cellSize = 1;
    CellGrid<TerrainIndex> cells;
    CellGrid<float> heights; ///< Empty on flat ground, else the size of `cells`. HeightField reads between them.
    SharedList<Shape> shapes;
    Polygon outline; ///< Empty for the grid's rectangle.
    bool solid = false;
    Motion motion;
    UnknownFields unknown;
    GameData data;

    Box gridBounds() const { return {{0, 0}, {cells.width() * cellSize, cells.height() * cellSize}}; }
    /// The outline, or the grid's rectangle if there is none.
    Polygon border() const;
    /// Whether the point is inside the grid and the outline, their borders included.
    bool covers(Vec2 point) const;
    /// Whether its border is cut out of its parent: true of lots, and of solid objects, at their own pose.
    bool cutsParent() const { return kind == SurfaceKind::Lot || (kind == SurfaceKind::Object && solid); }
    bool moves() const { return !motion.keys.empty(); }
    Pose poseAt(double time) const;

    bool operator==(const Surface&) const = default;
};

} // namespace waywright
