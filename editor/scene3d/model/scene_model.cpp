#include "scene3d/model/scene_model.h"

namespace waywright::editor {
namespace {

// These lengths are in metres. See SceneModel::metre().
constexpr double cutWallHeight = 1.4; ///< The height of cutaway walls, low enough to look over.
constexpr double railHeight = 0.8;
constexpr double floorThickness = 0.2;
constexpr double deckThickness = 0.5;
constexpr double deckLift = 0.06;
constexpr double baseStep = 2; ///< The underside's height is rounded to this, since moving it rebuilds all ground.

double metreOf(const Map& map) {
    constexpr double personRadius = 0.3;
    const double cell = map.world().cellSize;
    const double radius = map.agentTypes.front().radius;
    return radius > 0 ? std::clamp(radius / personRadius, cell / 4, cell * 16) : cell;
}

/// Returns the distances at which a ray enters and leaves a volume, by the slab method.
std::optional<std::pair<double, double>> clipToVolume(const Ray& ray, const BoundingVolume& volume) {
    double enter = 0;
    double leave = infinity;
    const auto narrow = [&](double origin, double direction, double low, double high) {
        if (direction == 0) {
            leave = origin < low || origin > high ? -1 : leave;
            return;
        }
        enter = std::max(enter, ((direction > 0 ? low : high) - origin) / direction);
        leave = std::min(leave, ((direction > 0 ? high : low) - origin) / direction);
    };
    narrow(ray.origin.x, ray.direction.x, volume.box.min.x, volume.box.max.x);
    narrow(ray.origin.y, ray.direction.y, volume.box.min.y, volume.box.max.y);
    narrow(ray.origin.z, ray.direction.z, volume.low, volume.high);
    return enter <= leave ? std::optional(std::pair(enter, leave)) : std::nullopt;
}

/// Returns the distance at which a ray in surface coordinates enters the solid, by ray marching and then bisection.
std::optional<double> raymarch(const SurfaceModel& surfaceModel, const Ray& ray, Walls walls) {
    const auto interval = clipToVolume(ray, surfaceModel.volume());
    if (!interval)
        return std::nullopt;
    const HeightField ground = surfaceModel.ground();
    const auto isInside = [&](double along) {
        const Vec3 point = ray.at(along);
        const auto style = surfaceModel.styleAt(point.xy());
        if (!style)
            return false;
        const double rise = surfaceModel.riseOf(style->extrusion);
        return point.z <= ground.heightAt(point.xy()) + (walls == Walls::Solid ? rise : std::min(rise, 0.0));
    };
    constexpr double maxSteps = 20000;
    const auto [enter, leave] = *interval;
    const double step = std::max(std::min(surfaceModel.surface().cellSize / 4, surfaceModel.params().metre / 16),
                                 (leave - enter) / maxSteps);
    for (int count = 0; enter + count * step <= leave; ++count) {
        double inside = enter + count * step;
        if (!isInside(inside))
            continue;
        // Return a point slightly inside, so that a hit on a wall's side lies within the wall.
        double outside = std::max(enter, inside - step);
        for (int halving = 0; halving < 12; ++halving)
            (isInside((inside + outside) / 2) ? inside : outside) = (inside + outside) / 2;
        return inside + step * 1e-3;
    }
    return std::nullopt;
}

} // namespace

SceneModel::SceneModel(std::shared_ptr<const draw::PosedMap> posedMap, const SceneModel* before)
    : posedMap_(std::move(posedMap)), world_(posedMap_->map().worldIndex()), metre_(metreOf(posedMap_->map())),
      isShown_(posedMap_->map().surfaces.size()) {
    const auto& surfaces = posedMap_->map().surfaces;
    // A cellar is seen through the hole that its building leaves.
    for (const SurfaceIndex index : posedMap_->drawn())
        if (posedMap_->storey() >= 0 || posedMap_->placed(index).exposed) {
            shown_.push_back(index);
            isShown_[index] = true;
        }
    for (SurfaceIndex index = 0; index < surfaces.size(); ++index) {
        const draw::PlacedSurface& placed = posedMap_->placed(index);
        const bool liesOnParent = surfaces[index].kind == SurfaceKind::Object ||
                                  (surfaces[index].kind == SurfaceKind::Floor && surfaces[index].pose.elevation == 0);
        transforms_.push_back(Transform(Pose{.elevation = liesOnParent ? deckLift * metre_ * placed.depth : 0}) *
                              placed.toWorld);
    }
    if (before && before->shown_ == shown_ && before->posedMap().map().surfaces == surfaces &&
        before->posedMap().map().terrains == posedMap_->map().terrains &&
        before->posedMap().map().maxSlope == posedMap_->map().maxSlope && before->metre_ == metre_)
        surfaceModels_ = before->surfaceModels_;
    else
        buildSurfaceModels(before);
    for (SurfaceIndex index = 0; index < surfaces.size(); ++index)
        volume_.add(surfaceModels_[index]->volume().moved(transforms_[index]));
}

void SceneModel::buildSurfaceModels(const SceneModel* before) {
    const Map& map = posedMap_->map();
    const std::size_t count = map.surfaces.size();
    std::vector<std::shared_ptr<const SurfaceModel>> earlier(count);
    std::vector<std::pair<double, double>> heights(count);
    std::vector<std::vector<Polygon>> holes(count);
    std::vector<std::vector<SurfaceIndex>> floors(count);
    double lowest = infinity;
    for (SurfaceIndex index = 0; index < count; ++index) {
        const Surface& surface = map.surfaces[index];
        if (const auto found = before ? before->posedMap().find(surface.id) : std::nullopt)
            earlier[index] = before->surfaceModels_[*found];
        heights[index] = heightRange(surface, earlier[index].get());
        if (!posedMap_->placed(index).moves)
            lowest = std::min(lowest, transforms_[index].elevation() + heights[index].first);
        const auto parent = posedMap_->find(surface.parent);
        if (parent && surface.kind == SurfaceKind::Lot)
            holes[*parent].push_back(Transform(surface.pose).apply(surface.border()));
        if (parent && surface.kind == SurfaceKind::Floor && isShown_[index])
            floors[*parent].push_back(index);
    }
    const double underside = (std::floor((lowest / metre_ - 1) / baseStep)) * baseStep * metre_;

    SurfaceParams params{.metre = metre_, .maxSlope = map.maxSlope};
    std::ranges::transform(map.terrains, std::back_inserter(params.styles), styleOf);
    for (SurfaceIndex index = 0; index < count; ++index) {
        const Surface& surface = map.surfaces[index];
        const draw::PlacedSurface& placed = posedMap_->placed(index);
        const SurfaceIndex parent = posedMap_->find(surface.parent).value_or(index);
        const bool isFloor = surface.kind == SurfaceKind::Floor;
        const bool grounded =
            index == world_ || (surface.kind == SurfaceKind::Lot && placed.storey == 0 && !placed.moves);
        params.wallHeight = wallHeightOf(index, floors[isFloor ? parent : index]);
        params.base = grounded ? underside - placed.toWorld.elevation()
                               : heights[index].first - (isFloor ? floorThickness : deckThickness) * metre_;
        const auto& old = earlier[index];
        const bool same = old && old->params() == params && old->holes() == holes[index] && old->surface() == surface;
        surfaceModels_.push_back(
            same ? old : std::make_shared<SurfaceModel>(surface, params, std::move(holes[index]), heights[index]));
    }
}

/// Returns the height of a surface's walls. They reach the next of the building's visible `floors` that has more than
/// half of the surface's area, and are otherwise cut away.
double SceneModel::wallHeightOf(SurfaceIndex surface, std::span<const SurfaceIndex> floors) const {
    const Surface& own = posedMap_->map().surfaces[surface];
    const double level = own.kind == SurfaceKind::Floor ? own.pose.elevation : 0;
    double headroom = level < 0 ? -level : infinity;
    for (const SurfaceIndex index : floors) {
        const Surface& floor = posedMap_->map().surfaces[index];
        if (floor.pose.elevation > level &&
            2 * std::abs(signedArea(floor.border())) > std::abs(signedArea(own.border())))
            headroom = std::min(headroom, floor.pose.elevation - level);
    }
    if (headroom == infinity || level < 0)
        return std::min(headroom, (own.kind == SurfaceKind::Object ? railHeight : cutWallHeight) * metre_);
    return std::max(headroom - floorThickness * metre_, headroom / 2);
}

Vec3 SceneModel::groundAt(const Location& location) const {
    return transforms_[location.surface].apply(location.at,
                                               surfaceModels_[location.surface]->ground().heightAt(location.at));
}

double SceneModel::riseAt(const Location& location) const {
    const SurfaceModel& surfaceModel = *surfaceModels_[location.surface];
    return surfaceModel.riseOf(surfaceModel.styleAt(location.at).value_or(TerrainStyle{}).extrusion);
}

Vec3 SceneModel::standingPointAt(const Location& location) const {
    return groundAt(location) + upAxis * std::min(0.0, riseAt(location));
}

Location SceneModel::locate(Vec2 point) const {
    for (auto index = shown_.rbegin(); index != shown_.rend(); ++index)
        if (posedMap_->placed(*index).bounds.grown(1e-9).contains(point))
            if (const Vec2 local = transforms_[*index].unapply(point); surfaceModels_[*index]->surface().covers(local))
                return {*index, local};
    return {world_, transforms_[world_].unapply(point)};
}

Location SceneModel::locate(const Place& place) const {
    if (const auto surface = posedMap_->find(place.surface))
        return {*surface, place.at};
    Location found{world_, transforms_[world_].unapply(place.at)};
    for (const SurfaceIndex index : shown_) {
        const draw::PlacedSurface& placed = posedMap_->placed(index);
        const Location here{index, placed.toWorld.unapply(place.at)};
        const Surface& surface = surfaceModels_[index]->surface();
        if (placed.bounds.contains(place.at) && surface.covers(here.at) &&
            (place.z ? placed.toWorld.elevation() + surfaceModels_[index]->ground().heightAt(here.at) <=
                           *place.z + posedMap_->map().stepHeight
                     : surface.kind == SurfaceKind::Lot && placed.storey == 0))
            found = here;
    }
    return found;
}

std::optional<RayHit> SceneModel::pick(const Ray& ray, Walls walls) const {
    std::optional<RayHit> hit;
    double nearest = infinity;
    for (const SurfaceIndex index : shown_) {
        const Transform& transform = transforms_[index];
        const Vec2 axis = transform.xAxis();
        const Ray local{withHeight(transform.unapply(ray.origin.xy()), ray.origin.z - transform.elevation()),
                        {dot(ray.direction.xy(), axis), cross(axis, ray.direction.xy()), ray.direction.z}};
        if (const auto along = raymarch(*surfaceModels_[index], local, walls); along && *along <= nearest) {
            nearest = *along;
            hit = {index, ray.at(nearest), standingPointAt({index, local.at(nearest).xy()})};
        }
    }
    return hit;
}

} // namespace waywright::editor
