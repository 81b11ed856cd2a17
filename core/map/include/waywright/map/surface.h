#pragma once

#include <waywright/geometry/transform.h>
#include <waywright/map/cell_grid.h>
#include <waywright/map/terrain.h>

#include <optional>

namespace waywright {

/// A polygon of one terrain that covers the grid and all earlier shapes, like a convex volume in Recast, though it may
/// be concave. One of an impassable terrain that is added at run time is a carving obstacle.
struct Shape {
    std::string id; ///< Unique on its surface.
    TerrainIndex terrain = 0;
    Polygon polygon; ///< 3 to 100,000 corners, in the surface's coordinates.
    UnknownFields unknown;
    GameData data;

    bool operator==(const Shape&) const = default;
};

/// A keyframe of a moving surface. Unset fields take their values from Surface::pose.
struct MotionKey {
    double time = 0; ///< Seconds.
    std::optional<Vec2> position;
    std::optional<double> rotation;
    std::optional<double> elevation;
    UnknownFields unknown;

    bool operator==(const MotionKey&) const = default;
};

/// A keyframed animation of a surface's pose, which is interpolated linearly.
struct Motion {
    std::vector<MotionKey> keys; ///< In order of time. With none, the surface stands still.
    bool loop = false;           ///< If true, it restarts at the time of the last key.
    UnknownFields unknown;

    bool operator==(const Motion&) const = default;
};

enum class SurfaceKind {
    World,  ///< The root, which has no parent or pose.
    Lot,    ///< A plot with a convex outline, which is cut out of its parent.
    Floor,  ///< A storey above or below its parent.
    Object, ///< A platform that may move, such as a bridge, a ship or a lift.
};

/// A piece of ground with its own grid and coordinates, which is baked into its own navmesh.
struct Surface {
    std::string id;
    SurfaceKind kind = SurfaceKind::World;
    std::string parent; ///< The id of the parent surface, or empty for the world.
    Pose pose;
    double cellSize = 1; ///< The side of a cell in map units, at least 0.0001.
    CellGrid<TerrainIndex> cells;
    CellGrid<float> heights; ///< Heights at cell centres, or empty if flat. HeightField interpolates them.
    SharedList<Shape> shapes;
    Polygon outline;    ///< Clips the ground. If it is empty, the whole grid is used.
    bool solid = false; ///< Whether an object is cut out of its parent.
    Motion motion;
    /// How many agents of a crowd a moving object carries at once, 1 or more. If unset, its ground decides.
    std::optional<int> capacity;
    UnknownFields unknown;
    GameData data;

    Box gridBounds() const { return {{0, 0}, {cells.width() * cellSize, cells.height() * cellSize}}; }
    /// The outline, or the grid's rectangle if there is none.
    Polygon border() const;
    /// Whether the point is inside the grid and the outline, their borders included.
    bool covers(Vec2 point) const;
    /// Whether the border is cut out of the parent. A solid object is cut out at `pose`, even if it moves.
    bool cutsParent() const { return kind == SurfaceKind::Lot || (kind == SurfaceKind::Object && solid); }
    bool moves() const { return !motion.keys.empty(); }
    Pose poseAt(double time) const;

    bool operator==(const Surface&) const = default;
};

} // namespace waywright
