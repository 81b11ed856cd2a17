#include <waywright/runtime/game_world.h>

#include <fstream>
#include <waywright/base/text.h>
#include <waywright/map/limits.h>
#include <waywright/map/structure.h>

#include "nav_file.h"

namespace waywright {
namespace {

Result<std::string> readBytes(const std::filesystem::path& path) {
    std::error_code failure;
    const std::uintmax_t size = std::filesystem::file_size(path, failure);
    if (failure)
        return Error{{}, {}, "cannot be read: " + failure.message()};
    if (size > limits::fileBytes)
        return Error{{}, {}, "the file is past the size limit"};
    std::string bytes(size, 0);
    if (!std::ifstream(path, std::ios::binary).read(bytes.data(), static_cast<std::streamsize>(size)))
        return Error{{}, {}, "cannot be read"};
    return bytes;
}

} // namespace

Result<GameWorld> GameWorld::load(const std::filesystem::path& path) {
    const Result<std::string> bytes = readBytes(path);
    Result<GameWorld> world = bytes ? fromBytes(*bytes) : bytes.error();
    if (!world)
        return Error{path.string(), world.error().place, world.error().cause};
    return world;
}

Result<GameWorld> GameWorld::fromBytes(std::string_view bytes) {
    Frame frame;
    const auto data = detail::unpackWorld(bytes, frame);
    if (!data)
        return data.error();
    return GameWorld(World(*data), frame);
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
    if (Result<> verdict = checkChange(latest_.map(), moved->map); !verdict)
        return verdict;
    if (!moved->layout->surfaces[*index].roams) {
        moved->layout = std::make_shared<detail::Layout>(moved->map, moved->layout.get(), std::span(&*index, 1));
        moved->renewLandmarks();
        moved->renewSeams();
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
    Result<> verdict = checkChange(latest_.map(), locked->map);
    if (verdict)
        latest_ = World(std::move(locked));
    return verdict;
}

} // namespace waywright
