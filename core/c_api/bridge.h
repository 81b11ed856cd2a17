#pragma once

#include <waywright/nav/path.h>
#include <waywright/runtime/game_world.h>
#include <waywright/waywright.h>

#include <exception>
#include <string>

namespace waywright::c_api {

/// Aborts the current API call with an exception, which guarded() catches.
[[noreturn]] void fail(const std::string& message);
void setLastError(const char* message) noexcept;

/// Runs `work`. If it throws, this stores the message and returns 0 or null, since no exception may reach C.
template <class Work>
auto guarded(Work work) noexcept -> decltype(work()) {
    try {
        return work();
    } catch (const std::exception& failure) {
        setLastError(failure.what());
        return {};
    }
}

/// Like guarded(), for work that returns nothing. Returns 1 on success.
template <class Work>
std::int32_t attempt(Work work) noexcept {
    return guarded([&] {
        work();
        return 1;
    });
}

inline void unwrap(const Result<>& result) {
    if (!result)
        fail(result.error().message());
}

template <class T>
T unwrap(Result<T> result) {
    if (!result)
        fail(result.error().message());
    return *std::move(result);
}

template <class T>
T& nonNull(T* pointer, const char* name) {
    if (!pointer)
        fail(std::string(name) + " is null");
    return *pointer;
}

inline std::string textOf(const char* text) {
    return text ? text : "";
}
inline Vec2 fromC(ww_point point) {
    return {point.x, point.y};
}
inline ww_point toC(Vec2 point) {
    return {point.x, point.y};
}

std::vector<std::string> listOf(const char* const* ids, std::size_t count);
Place placeOf(const ww_place* place);
std::optional<Place> placeIfGiven(const ww_place* place);
/// These three fill in objects that may be reused, so that a warm query allocates nothing. The first `inherited` of the
/// traveller's costs are kept.
void readCosts(const ww_terrain_cost* costs, std::size_t count, Traveller& target, std::size_t inherited = 0);
void readTraveller(const ww_traveller* who, Traveller& target);
void readQuery(const ww_query* query, PathQuery& target, std::size_t inherited = 0);
/// Calls fail() if the place is off the map.
Location locate(const World& world, const ww_place* place, double time = 0);
ww_place toC(const World& world, const Location& location);

// A handle is the address of the C++ object that it stands for.
inline const GameWorld& gameOf(const ww_world* world) {
    return nonNull(reinterpret_cast<const GameWorld*>(world), "the world");
}
inline const World& worldOf(const ww_world* world) {
    return gameOf(world).snapshot();
}
inline const ww_path* toC(const Path& path) {
    return reinterpret_cast<const ww_path*>(&path);
}

} // namespace waywright::c_api
