#include <waywright/base/text.h>
#include <waywright/navmesh/nav_file.h>
#include <waywright/runtime/game_world.h>

namespace waywright {
Result<GameWorld> GameWorld::load(const std::filesystem::path& path) {
    const auto file = detail::loadNavFile(path);
    if (!file)
        return file.error();
    file->world->weldAhead();
    return GameWorld(World(file->world), file->frame);
}

Result<GameWorld> GameWorld::fromBytes(std::string_view bytes) {
    const auto file = detail::decodeNavFile(bytes);
    if (!file)
        return file.error();
    file->world->weldAhead();
    return GameWorld(World(file->world), file->frame);
}

Result<> GameWorld::setAxes(Axes axes, std::optional<double> scale) {
    const Result<EngineFrame> chosen = EngineFrame::of(frame_, axes, scale);
    if (!chosen)
        return chosen.error();
    engineFrame_ = *chosen;
    return {};
}

Place GameWorld::placeAt(Vec3 inEngine, double time) const {
    Place place = engineFrame_.placeAt(inEngine);
    if (place.z && !latest_.locate(place, time))
        place.z.reset();
    return place;
}

Result<> GameWorld::setPose(std::string_view object, const Pose& pose) {
    const auto index = latest_.findSurface(object);
    if (!index || latest_.map().surfaces[*index].kind != SurfaceKind::Object)
        return Error{{}, {}, "there is no object " + inQuotes(object)};
    if (latest_.map().surfaces[*index].solid)
        return Error{
            {}, "object " + inQuotes(object), "it is solid, so moving it changes the ground; that needs LiveWorld"};
    auto moved = std::make_shared<detail::WorldData>(latest_.data());
    Surface& surface = moved->map.surfaces.edit(*index);
    surface.pose = pose;
    surface.motion = {};
    if (Result<> verdict = latest_.data().checkChangeTo(moved->map); !verdict)
        return verdict;
    if (!moved->layout->surfaces[*index].isMovable) {
        moved->layout = detail::WorldLayout::updated(moved->layout, latest_.map(), moved->map, std::span(&*index, 1));
        moved->renewSeams();
        moved->weldAhead();
    }
    latest_ = World(std::move(moved));
    return {};
}

Result<> GameWorld::setLocks(std::string_view portal, std::vector<std::string> lockedFor) {
    const auto index = latest_.data().layout->portalIds.find(portal);
    if (!index)
        return Error{{}, {}, "there is no portal " + inQuotes(portal)};
    auto locked = std::make_shared<detail::WorldData>(latest_.data());
    locked->map.portals.edit(*index).lockedFor = std::move(lockedFor);
    Result<> verdict = latest_.data().checkChangeTo(locked->map);
    if (verdict) {
        locked->weldAhead();
        latest_ = World(std::move(locked));
    }
    return verdict;
}

} // namespace waywright
