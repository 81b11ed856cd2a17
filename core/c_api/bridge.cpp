#include "bridge.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <functional>
#include <stdexcept>

namespace waywright::c_api {
namespace {

thread_local std::array<char, 1024> lastError{};

/// Copies the caller's query, which may come from an older or a newer header, and reads nothing past its size.
ww_query inCurrentLayout(const ww_query* query) {
    constexpr std::size_t firstReleasedSize = offsetof(ww_query, costs);
    constexpr std::size_t maxSize = 4096; // Anything larger is an uninitialised field.
    const auto* const bytes = reinterpret_cast<const unsigned char*>(&nonNull(query, "the query"));
    std::size_t size = 0;
    std::memcpy(&size, bytes, sizeof size);
    if (size < firstReleasedSize || size > maxSize || size % alignof(ww_query) != 0)
        fail("the query's size must be sizeof(ww_query)");
    // To ignore a field that is set would be to answer another question than the one asked.
    if (size > sizeof(ww_query) && std::any_of(bytes + sizeof(ww_query), bytes + size, std::identity()))
        fail("the query sets a field that is newer than this library, version " WAYWRIGHT_VERSION);
    ww_query own{};
    std::memcpy(&own, bytes, std::min(size, sizeof own));
    return own;
}

void readText(const char* text, std::string& target) {
    target = text ? text : "";
}

void readPlace(const ww_place& place, Place& target) {
    readText(place.surface, target.surface);
    target.at = fromC(place.at);
    target.z = place.has_z ? std::optional(place.z) : std::nullopt;
}

/// Reads an array into a list, after the first `kept` items of that.
template <class From, class To, class Read>
void readList(const From* items, std::size_t count, const char* name, std::vector<To>& target, std::size_t kept,
              Read read) {
    if (count > 0)
        nonNull(items, name);
    if (count > target.max_size() - kept)
        fail(std::string(name) + " is too long");
    target.resize(kept + count);
    for (std::size_t index = 0; index < count; ++index)
        read(items[index], target[kept + index]);
}

} // namespace

void fail(const std::string& message) {
    throw std::runtime_error(message);
}

void setLastError(const char* message) noexcept {
    std::strncpy(lastError.data(), message, lastError.size() - 1);
}

std::vector<std::string> listOf(const char* const* ids, std::size_t count) {
    std::vector<std::string> list;
    readList(ids, count, "the list of ids", list, 0, readText);
    return list;
}

Place placeOf(const ww_place* place) {
    Place own;
    readPlace(nonNull(place, "a place"), own);
    return own;
}

std::optional<Place> placeIfGiven(const ww_place* place) {
    return place ? std::optional(placeOf(place)) : std::nullopt;
}

void readCosts(const ww_terrain_cost* costs, std::size_t count, Traveller& target, std::size_t inherited) {
    readList(costs, count, "the list of costs", target.costs, inherited,
             [](const ww_terrain_cost& from, TerrainCost& to) {
                 readText(from.terrain, to.terrain);
                 to.cost = from.cost;
             });
}

void readTraveller(const ww_traveller* who, Traveller& target) {
    readText(who ? who->agent : nullptr, target.agent);
    target.radius = who && who->has_radius ? std::optional(who->radius) : std::nullopt;
}

void readQuery(const ww_query* query, PathQuery& target, std::size_t inherited) {
    const ww_query own = inCurrentLayout(query);
    if (own.mode < WW_MODE_FAST || own.mode > WW_MODE_EXISTS)
        fail("the query's mode is unknown");
    static_assert(WW_MODE_SHORTEST == static_cast<int>(PathMode::Shortest) &&
                  WW_MODE_EXISTS == static_cast<int>(PathMode::Exists));
    readPlace(own.from, target.from);
    readPlace(own.to, target.to);
    readTraveller(&own.who, target.who);
    target.mode = static_cast<PathMode>(own.mode);
    target.snap = own.snap;
    target.time = own.time;
    target.corridorWidth = own.corridor_width;
    target.waitForPortals = own.wait_for_portals != 0;
    readList(own.lock, own.lock_count, "the list of ids", target.lock, 0, readText);
    readCosts(own.costs, own.cost_count, target.who, inherited);
    readList(own.tolls, own.toll_count, "the list of tolls", target.tolls, 0, [](const ww_toll& from, Toll& to) {
        readText(from.surface, to.surface);
        to.at = fromC(from.at);
        to.radius = from.radius;
        to.cost = from.cost;
    });
    readList(own.goals, own.goal_count, "the list of goals", target.goals, 0, readPlace);
    readText(own.goal_tag, target.goalTag);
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
