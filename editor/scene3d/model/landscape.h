#pragma once

#include "scene3d/model/relief.h"

#include <waywright/draw/posed_map.h>

namespace waywright::editor {

/// A point of a surface's solid.
struct Hit {
    SurfaceIndex surface = 0;
    Vec3 point;
    Vec3 ground; ///< Under the point, if that is on a wall.
};

enum class Walls { Solid, Ignored };

/// A stage as solids. It never changes, so any thread may read it.
class Landscape {
public:
    /// Shares with `before`, which may be null, the relief of each surface that is as it was.
    Landscape(std::shared_ptr<const draw::PosedMap> posedMap, const Landscape* before);

    const draw::PosedMap& posedMap() const { return *posedMap_; }
    /// About a metre, going by the size of the default agent type.
    double unit() const { return unit_; }
    /// The surfaces that the cutaway leaves, in the stage's order.
    std::span<const SurfaceIndex> shown() const { return shown_; }
    bool isShown(SurfaceIndex surface) const { return isShown_[surface]; }
    const std::shared_ptr<const Relief>& relief(SurfaceIndex surface) const { return reliefs_[surface]; }
    /// The stage's transform, but that a deck lies just over its parent's ground and not in it.
    Transform toWorld(SurfaceIndex surface) const { return transforms_[surface]; }
    /// Round all surfaces, shown or not.
    const Volume& volume() const { return volume_; }

    /// The ground of a surface at a point in its own coordinates.
    Vec3 groundAt(const Location& location) const;
    /// As groundAt(), but on the water where there is some.
    Vec3 footingAt(const Location& location) const;
    /// The surface that the 2D view shows at a point of the world, or else the world.
    Location locate(Vec2 point) const;
    Location locate(const Place& place) const;

    /// What the ray meets first.
    std::optional<Hit> pick(const Ray& ray, Walls walls) const;

private:
    void shapeReliefs(const Landscape* before);
    double wallHeightOf(SurfaceIndex surface, std::span<const SurfaceIndex> floors) const;
    double riseAt(const Location& location) const;

    std::shared_ptr<const draw::PosedMap> posedMap_;
    SurfaceIndex world_;
    double unit_;
    std::vector<SurfaceIndex> shown_;
    std::vector<bool> isShown_;
    std::vector<Transform> transforms_;
    std::vector<std::shared_ptr<const Relief>> reliefs_;
    Volume volume_;
};

} // namespace waywright::editor
