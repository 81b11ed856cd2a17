#pragma once

#include <waywright/nav/path.h>
#include <waywright/runtime/game_world.h>
#include <waywright/waywright.h>

#include <string>

// A call that fails stores its message and returns {}, which is 0, null, false or nullopt. These macros do both:
//
//     int32_t ww_nearest_wall(ww_navigator* navigator, const ww_world* world, const ww_place* from, ww_point* point) {
//         WW_GIVEN(navigator, world, point);
//         WW_LET(start, locate(worldOf(world), from));
//         WW_LET(hit, navigatorOf(navigator).nearestWall(worldOf(world), {}, start));
//         *point = toC(hit.at);
//         return 1;
//     }
//
// WW_TRY and WW_LET take a Result, or the bool, optional or pointer of a helper that has stored its own message.

/// Fails with the message, which is only then evaluated, unless the condition holds.
#define WW_CHECK(condition, message) WW_TRY((condition) || ::waywright::c_api::fail(message))
/// Fails with "the NAME is null" if any of these pointers is null.
#define WW_GIVEN(...) WW_TRY(::waywright::c_api::areGiven(#__VA_ARGS__, {__VA_ARGS__}))
/// Fails if the outcome is a failure.
#define WW_TRY(...)                                                                                                    \
    if (!::waywright::c_api::succeeded(__VA_ARGS__))                                                                   \
        return {}
/// Fails likewise, and otherwise declares `name` as a reference to the outcome's value.
// NOLINTBEGIN(bugprone-macro-parentheses): `name` is being declared.
#define WW_LET(name, ...)                                                                                              \
    auto&& name##Outcome = (__VA_ARGS__);                                                                              \
    WW_TRY(name##Outcome);                                                                                             \
    auto& name = *name##Outcome
// NOLINTEND(bugprone-macro-parentheses)

namespace waywright::c_api {

/// Stores the message for ww_last_error(), and returns false.
bool fail(std::string_view message);
bool areGiven(const char* names, std::initializer_list<const void*> pointers);

/// For a Result, this stores the message of its error. `return succeeded(result);` ends a call that returns 0 or 1.
template <class Outcome>
bool succeeded(const Outcome& outcome) {
    if constexpr (requires { outcome.error(); })
        return outcome || fail(outcome.error().message());
    else
        return static_cast<bool>(outcome);
}

/// Fails with "NAME is not a finite number" unless all the numbers are finite.
bool areFinite(const char* name, std::initializer_list<double> numbers);
inline bool isFinite(const char* name, ww_vec3 point) {
    return areFinite(name, {point.x, point.y, point.z});
}
inline bool isTime(double time) {
    return areFinite("the time", {time});
}

/// Fails unless the caller's array of `count` items is there, and of a length that could be real.
bool isList(const void* items, std::size_t count, const char* name);

bool copySized(const void* given, const char* name, std::size_t leastSize, std::span<unsigned char> own);

/// Copies a struct that starts with its `size`, and so may come from an older or a newer header. It reads nothing past
/// that size. `leastSize` is the size that the struct had when it was first released.
template <class Sized>
std::optional<Sized> readSized(const Sized* given, const char* name, std::size_t leastSize = sizeof(Sized)) {
    Sized own{};
    WW_TRY(copySized(given, name, leastSize, {reinterpret_cast<unsigned char*>(&own), sizeof own}));
    return own;
}

/// Fills in such a struct, and keeps its size.
template <class Sized>
bool writeSized(Sized* target, const char* name, Sized value) {
    WW_CHECK(target && target->size >= sizeof(Sized),
             std::string("the size of the ") + name + " must be the sizeof its struct");
    value.size = target->size;
    *target = value;
    return true;
}

/// Fails with "there is no KIND number INDEX" if the index is out of range.
template <class List>
auto itemAt(const List& list, std::size_t index, const char* kind) -> decltype(&list[0]) {
    WW_CHECK(index < list.size(), std::string("there is no ") + kind + " number " + std::to_string(index));
    return &list[index];
}

inline std::string textOf(const char* text) {
    return text ? text : "";
}
/// Like textOf(), but it allocates nothing.
inline std::string_view viewOf(const char* text) {
    return text ? text : "";
}
inline Vec2 fromC(ww_point point) {
    return {point.x, point.y};
}
inline ww_point toC(Vec2 point) {
    return {point.x, point.y};
}
inline Vec3 fromC(ww_vec3 point) {
    return {point.x, point.y, point.z};
}
inline ww_vec3 toC(Vec3 point) {
    return {point.x, point.y, point.z};
}

std::optional<std::vector<std::string>> listOf(const char* const* ids, std::size_t count);
Place placeOf(const ww_place& place);
std::optional<Place> placeIfGiven(const ww_place* place);
/// These three fill in objects that may be reused, so that a warm query allocates nothing. The first `inherited` of the
/// traveller's costs are kept.
[[nodiscard]] bool readCosts(const ww_terrain_cost* costs, std::size_t count, Traveller& target,
                             std::size_t inherited = 0);
void readTraveller(const ww_traveller* who, Traveller& target);
[[nodiscard]] bool readQuery(const ww_query* query, PathQuery& target, std::size_t inherited = 0);
/// Fails if the place is null or off the map.
std::optional<Location> locate(const World& world, const ww_place* place, double time = 0);
ww_place toC(const World& world, const Location& location);

// A handle is the address of the C++ object that it stands for. Check it with WW_GIVEN before calling these.
inline const GameWorld& gameOf(const ww_world* world) {
    return *reinterpret_cast<const GameWorld*>(world);
}
inline GameWorld& gameOf(ww_world* world) {
    return *reinterpret_cast<GameWorld*>(world);
}
inline const World& worldOf(const ww_world* world) {
    return gameOf(world).snapshot();
}
inline const EngineFrame& engineFrameOf(const ww_world* world) {
    return gameOf(world).engineFrame();
}
inline const ww_path* toC(const Path& path) {
    return reinterpret_cast<const ww_path*>(&path);
}

} // namespace waywright::c_api
