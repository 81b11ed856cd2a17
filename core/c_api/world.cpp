#include "bridge.h"

#include <bit>

using namespace waywright;
using namespace waywright::c_api;

namespace {

Affine screenOf(const ww_world* world) {
    return gameOf(world).frame().toScreen * gameOf(world).frame().plan();
}

/// On Windows, the standard library would abort on a path that it cannot convert.
[[maybe_unused]] bool isUtf8(std::string_view text) {
    for (std::size_t at = 0; at < text.size();) {
        const auto lead = static_cast<unsigned char>(text[at++]);
        const int length = std::countl_one(lead);
        if (length == 1 || length > 4)
            return false;
        std::uint32_t code = lead & (0x7fU >> length);
        for (int more = length - 1; more > 0; --more, ++at) {
            if (at == text.size() || (text[at] & 0xc0) != 0x80)
                return false;
            code = code << 6U | (text[at] & 0x3fU);
        }
        constexpr std::array<std::uint32_t, 5> least{0, 0, 0x80, 0x800, 0x10000};
        if (code < least[length] || code > 0x10ffff || (code >= 0xd800 && code < 0xe000))
            return false;
    }
    return true;
}

ww_world* newHandle(Result<GameWorld> loaded) {
    WW_TRY(loaded);
    return reinterpret_cast<ww_world*>(new GameWorld(*std::move(loaded)));
}

} // namespace

ww_world* ww_world_load(const char* file) {
    WW_CHECK(file, "the file name is null");
#ifdef _WIN32
    WW_CHECK(isUtf8(file), "the file name is not UTF-8");
#endif
    return newHandle(GameWorld::load(reinterpret_cast<const char8_t*>(file)));
}

ww_world* ww_world_from_bytes(const void* bytes, size_t size) {
    return newHandle(GameWorld::fromBytes({static_cast<const char*>(bytes), bytes ? size : 0}));
}

void ww_world_free(ww_world* world) {
    delete reinterpret_cast<GameWorld*>(world);
}

int32_t ww_world_set_pose(ww_world* world, const char* object, ww_point position, double rotation, double elevation) {
    WW_GIVEN(world);
    return succeeded(gameOf(world).setPose(viewOf(object), {fromC(position), rotation, elevation}));
}

int32_t ww_world_set_locks(ww_world* world, const char* portal, const char* const* ids, size_t count) {
    WW_GIVEN(world);
    WW_LET(list, listOf(ids, count));
    return succeeded(gameOf(world).setLocks(viewOf(portal), std::move(list)));
}

int32_t ww_world_locate(const ww_world* world, const ww_place* place, double time, ww_place* local, double* in_world) {
    WW_GIVEN(world);
    WW_LET(location, locate(worldOf(world), place, time));
    if (local)
        *local = toC(worldOf(world), location);
    if (in_world) {
        const Vec3 at = worldOf(world).toWorld(location, time);
        std::ranges::copy(std::array{at.x, at.y, at.z}, in_world);
    }
    return 1;
}

int32_t ww_world_frame(const ww_world* world, ww_frame* frame) {
    WW_GIVEN(world, frame);
    const Frame& own = gameOf(world).frame();
    *frame = {{own.origin.x, own.origin.y, own.origin.z}, {own.scale.x, own.scale.y, own.scale.z}};
    return 1;
}

int32_t ww_world_to_screen(const ww_world* world, ww_point point, ww_point* pixels) {
    WW_GIVEN(world);
    WW_CHECK(pixels, "the result is null");
    *pixels = toC(screenOf(world)(fromC(point)));
    return 1;
}

int32_t ww_world_from_screen(const ww_world* world, ww_point pixels, ww_point* point) {
    WW_GIVEN(world, point);
    *point = toC(screenOf(world).inverse()(fromC(pixels)));
    return 1;
}

int32_t ww_world_set_axes(ww_world* world, int32_t axes, double scale) {
    static_assert(WW_AXES_Y_UP == static_cast<int>(Axes::YUp) && WW_AXES_2D_Y_UP == static_cast<int>(Axes::ScreenYUp));
    WW_GIVEN(world);
    WW_CHECK(axes >= WW_AXES_MAP && axes <= WW_AXES_2D_Y_UP, "the axes are unknown");
    return succeeded(gameOf(world).setAxes(static_cast<Axes>(axes), scale == 0 ? std::nullopt : std::optional(scale)));
}

int32_t ww_world_to_place(const ww_world* world, ww_vec3 point, double time, ww_place* place) {
    WW_GIVEN(world, place);
    WW_TRY(isFinite("the point", point) && isTime(time));
    const Place own = gameOf(world).placeAt(fromC(point), time);
    *place = {"", toC(own.at), own.z.value_or(0), own.z ? 1 : 0};
    return 1;
}

int32_t ww_world_from_place(const ww_world* world, const ww_place* place, double time, ww_vec3* point) {
    WW_GIVEN(world, point);
    WW_LET(location, locate(worldOf(world), place, time));
    *point = toC(engineFrameOf(world).toEngine(worldOf(world).toWorld(location, time)));
    return 1;
}

int32_t ww_world_direction_to_engine(const ww_world* world, ww_point direction, ww_vec3* result) {
    WW_GIVEN(world, result);
    WW_TRY(areFinite("the direction", {direction.x, direction.y}));
    *result = toC(engineFrameOf(world).directionToEngine(fromC(direction)));
    return 1;
}

int32_t ww_world_direction_to_map(const ww_world* world, ww_vec3 direction, ww_point* result) {
    WW_GIVEN(world, result);
    WW_TRY(isFinite("the direction", direction));
    *result = toC(engineFrameOf(world).directionToMap(fromC(direction)));
    return 1;
}

double ww_world_scale(const ww_world* world) {
    WW_GIVEN(world);
    return engineFrameOf(world).lengthToEngine(1);
}
