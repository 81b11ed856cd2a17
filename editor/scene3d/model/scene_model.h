#pragma once

#include "scene3d/model/surface_model.h"

#include <waywright/draw/posed_map.h>

namespace waywright::editor {

/// The point at which a ray hits a surface's solid.
struct RayHit {
    SurfaceIndex surface = 0;
    Vec3 point;
    Vec3 ground; ///< The ground under the point, which differs if a wall was hit.
};

enum class Walls { Solid, Ignored };

/// The 3D form of a posed map, with a SurfaceModel for each surface. It is immutable, so any thread may read it.
class SceneModel {
public:
    /// Reuses the models of unchanged surfaces from `before`, which may be null.
    SceneModel(std::shared_ptr<const draw::PosedMap> posedMap, const SceneModel* before);

    const draw::PosedMap& posedMap() const { return *posedMap_; }
    /// Returns the length of about one metre in world units, estimated from the default agent type's radius.
    double metre() const { return metre_; }
    /// Returns the surfaces that the storey cutaway leaves visible, in drawing order.
    std::span<const SurfaceIndex> shown() const { return shown_; }
    bool isShown(SurfaceIndex surface) const { return isShown_[surface]; }
    const std::shared_ptr<const SurfaceModel>& surfaceModel(SurfaceIndex surface) const {
        return surfaceModels_[surface];
    }
    /// Returns the surface's transform. A deck on its parent's ground is lifted slightly, to avoid z-fighting.
    Transform toWorld(SurfaceIndex surface) const { return transforms_[surface]; }
    /// Returns the bounds of all surfaces, including hidden ones.
    const BoundingVolume& volume() const { return volume_; }

    /// Returns the world position of the ground at a location.
    Vec3 groundAt(const Location& location) const;
    /// Like groundAt(), but lowered to the water's surface where there is water.
    Vec3 standingPointAt(const Location& location) const;
    /// Finds the topmost visible surface at a world point. Falls back on the world surface.
    Location locate(Vec2 point) const;
    Location locate(const Place& place) const;

    /// Returns the ray's nearest hit.
    std::optional<RayHit> pick(const Ray& ray, Walls walls) const;

private:
    void buildSurfaceModels(const SceneModel* before);
    double wallHeightOf(SurfaceIndex surface, std::span<const SurfaceIndex> floors) const;
    double riseAt(const Location& location) const;

    std::shared_ptr<const draw::PosedMap> posedMap_;
    SurfaceIndex world_;
    double metre_;
    std::vector<SurfaceIndex> shown_;
    std::vector<bool> isShown_;
    std::vector<Transform> transforms_;
    std::vector<std::shared_ptr<const SurfaceModel>> surfaceModels_;
    BoundingVolume volume_;
};

} // namespace waywright::editor
