#include "bridge.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <stdexcept>

namespace waywright::c_api {
namespace {

thread_local std::array<char, 1024> lastError{};

} // namespace

void fail(const std::string& message) {
    throw std::runtime_error(message);
}

void setLastError(const char* message) noexcept {
    std::strncpy(lastError.data(), message, lastError.size() - 1);
}

std::vector<std::string> listOf(const char* const* ids, std::size_t count) {
    std::vector<std::string> list(count);
    if (count > 0)
        std::transform(&nonNull(ids, "the list of ids"), ids + count, list.begin(), textOf);
    return list;
}

Place placeOf(const ww_place* place) {
    nonNull(place, "a place");
    return {textOf(place->surface), fromC(place->at), place->has_z ? std::optional(place->z) : std::nullopt};
}

std::optional<Place> placeIfGiven(const ww_place* place) {
    return place ? std::optional(placeOf(place)) : std::nullopt;
}

Traveller travellerOf(const ww_traveller* who) {
    return who ? Traveller{textOf(who->agent), who->has_radius ? std::optional(who->radius) : std::nullopt}
               : Traveller{};
}

PathQuery queryOf(const ww_query* query) {
    if (nonNull(query, "the query").size != sizeof(ww_query))
        fail("the query's size must be sizeof(ww_query), from this library's header or an older one");
    if (query->mode < WW_MODE_FAST || query->mode > WW_MODE_EXISTS)
        fail("the query's mode is unknown");
    static_assert(WW_MODE_SHORTEST == static_cast<int>(PathMode::Shortest) &&
                  WW_MODE_EXISTS == static_cast<int>(PathMode::Exists));
    return {.from = placeOf(&query->from),
            .to = placeOf(&query->to),
            .who = travellerOf(&query->who),
            .mode = static_cast<PathMode>(query->mode),
            .snap = query->snap,
            .lock = listOf(query->lock, query->lock_count),
            .time = query->time,
            .corridorWidth = query->corridor_width,
            .waitForPortals = query->wait_for_portals != 0};
}

Location locate(const World& world, const ww_place* place, double time) {
    const Place wanted = placeOf(place);
    const auto location = std::isfinite(time + wanted.at.x + wanted.at.y) ? world.locate(wanted, time) : std::nullopt;
    if (!location)
        fail("the place is off the map");
    return *location;
}

ww_place toC(const World& world, const Location& location) {
    return {world.map().surfaces[location.surface].id.c_str(), toC(location.at), 0, 0};
}

} // namespace waywright::c_api

const char* ww_last_error() {
    return waywright::c_api::lastError.data();
}

const char* ww_version() {
    return WAYWRIGHT_VERSION;
}
