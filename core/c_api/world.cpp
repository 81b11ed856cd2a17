#include "bridge.h"

using namespace waywright;
using namespace waywright::c_api;

namespace {

GameWorld& mutableWorld(ww_world* world) {
    return nonNull(reinterpret_cast<GameWorld*>(world), "the world");
}

Affine screenOf(const ww_world* world) {
    return gameOf(world).frame().toScreen * gameOf(world).frame().plan();
}

ww_world* newHandle(Result<GameWorld> world) {
    return reinterpret_cast<ww_world*>(new GameWorld(unwrap(std::move(world))));
}

} // namespace

ww_world* ww_world_load(const char* file) {
    return guarded(
        [&] { return newHandle(GameWorld::load(reinterpret_cast<const char8_t*>(&nonNull(file, "the file name")))); });
}

ww_world* ww_world_from_bytes(const void* bytes, size_t size) {
    return guarded([&] {
        return newHandle(GameWorld::fromBytes({static_cast<const char*>(bytes), bytes ? size : 0}));
    });
}

void ww_world_free(ww_world* world) {
    delete reinterpret_cast<GameWorld*>(world);
}

int32_t ww_world_set_pose(ww_world* world, const char* object, ww_point position, double rotation, double elevation) {
    return attempt([&] {
        unwrap(mutableWorld(world).setPose(textOf(object), {fromC(position), rotation, elevation}));
    });
}

int32_t ww_world_set_locks(ww_world* world, const char* portal, const char* const* ids, size_t count) {
    return attempt([&] { unwrap(mutableWorld(world).setLocks(textOf(portal), listOf(ids, count))); });
}

int32_t ww_world_locate(const ww_world* world, const ww_place* place, double time, ww_place* local, double* in_world) {
    return attempt([&] {
        const Location location = locate(worldOf(world), place, time);
        if (local)
            *local = toC(worldOf(world), location);
        if (in_world) {
            const Vec3 at = worldOf(world).toWorld(location, time);
            std::ranges::copy(std::array{at.x, at.y, at.z}, in_world);
        }
    });
}

int32_t ww_world_frame(const ww_world* world, ww_frame* frame) {
    return attempt([&] {
        const Frame& own = gameOf(world).frame();
        nonNull(frame, "the frame") = {{own.origin.x, own.origin.y, own.origin.z},
                                       {own.scale.x, own.scale.y, own.scale.z}};
    });
}

int32_t ww_world_to_screen(const ww_world* world, ww_point point, ww_point* pixels) {
    return attempt([&] { nonNull(pixels, "the result") = toC(screenOf(world)(fromC(point))); });
}

int32_t ww_world_from_screen(const ww_world* world, ww_point pixels, ww_point* point) {
    return attempt([&] { nonNull(point, "the result") = toC(screenOf(world).inverse()(fromC(pixels))); });
}
