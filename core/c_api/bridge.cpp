#include "bridge.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <functional>

namespace waywright::c_api {
namespace {

thread_local std::array<char, 1024> lastError{};

void readText(const char* text, std::string& target) {
    target = text ? text : "";
}

void readPlace(const ww_place& place, Place& target) {
    readText(place.surface, target.surface);
    target.at = fromC(place.at);
    target.z = place.has_z ? std::optional(place.z) : std::nullopt;
}

void readToll(const ww_toll& toll, Toll& target) {
    readText(toll.surface, target.surface);
    target.at = fromC(toll.at);
    target.radius = toll.radius;
    target.cost = toll.cost;
}

/// Reads an array into a list, after the first `kept` items of that.
template <class From, class To, class Read>
bool readList(const From* items, std::size_t count, const char* name, std::vector<To>& target, std::size_t kept,
              Read read) {
    WW_TRY(isList(items, count, name));
    target.resize(kept + count);
    for (std::size_t index = 0; index < count; ++index)
        read(items[index], target[kept + index]);
    return true;
}

} // namespace

bool fail(std::string_view message) {
    lastError[message.copy(lastError.data(), lastError.size() - 1)] = 0;
    return false;
}

bool areGiven(const char* names, std::initializer_list<const void*> pointers) {
    const auto* const missing = std::ranges::find(pointers, nullptr);
    if (missing == pointers.end())
        return true;
    std::string_view name = names;
    for (const auto* earlier = pointers.begin(); earlier != missing; ++earlier)
        name.remove_prefix(name.find_first_not_of(' ', name.find(',') + 1));
    name = name.substr(0, name.find(','));
    return fail(name == "from" || name == "to" ? "a place is null" : "the " + std::string(name) + " is null");
}

bool areFinite(const char* name, std::initializer_list<double> numbers) {
    return std::ranges::all_of(numbers, [](double number) { return std::isfinite(number); }) ||
           fail(std::string(name) + " is not a finite number");
}

bool copySized(const void* given, const char* name, std::size_t leastSize, std::span<unsigned char> own) {
    constexpr std::size_t maxSize = 4096; // Anything larger is an uninitialised field.
    WW_CHECK(given, std::string("the ") + name + " is null");
    const auto* const bytes = static_cast<const unsigned char*>(given);
    std::size_t size = 0;
    std::memcpy(&size, bytes, sizeof size);
    WW_CHECK(size >= leastSize && size <= maxSize && size % alignof(std::size_t) == 0,
             std::string("the size of the ") + name + " must be the sizeof its struct");
    // To ignore a field that is set would be to answer another question than the one asked.
    WW_CHECK(size <= own.size() || std::none_of(bytes + own.size(), bytes + size, std::identity()),
             std::string("the ") + name + " sets a field that is newer than this library, version " WAYWRIGHT_VERSION);
    std::memcpy(own.data(), bytes, std::min(size, own.size()));
    return true;
}

bool isList(const void* items, std::size_t count, const char* name) {
    // A longer list is an uninitialised count, and copying it would exhaust memory.
    constexpr std::size_t maxCount = 1U << 24U;
    WW_CHECK(items || count == 0, std::string(name) + " is null");
    WW_CHECK(count <= maxCount, std::string(name) + " is too long");
    return true;
}

std::optional<std::vector<std::string>> listOf(const char* const* ids, std::size_t count) {
    std::vector<std::string> list;
    WW_TRY(readList(ids, count, "the list of ids", list, 0, readText));
    return list;
}

Place placeOf(const ww_place& place) {
    Place own;
    readPlace(place, own);
    return own;
}

std::optional<Place> placeIfGiven(const ww_place* place) {
    return place ? std::optional(placeOf(*place)) : std::nullopt;
}

bool readCosts(const ww_terrain_cost* costs, std::size_t count, Traveller& target, std::size_t inherited) {
    return readList(costs, count, "the list of costs", target.costs, inherited,
                    [](const ww_terrain_cost& from, TerrainCost& to) {
                        readText(from.terrain, to.terrain);
                        to.cost = from.cost;
                    });
}

void readTraveller(const ww_traveller* who, Traveller& target) {
    readText(who ? who->agent : nullptr, target.agent);
    target.radius = who && who->has_radius ? std::optional(who->radius) : std::nullopt;
}

bool readQuery(const ww_query* query, PathQuery& target, std::size_t inherited) {
    WW_LET(own, readSized(query, "query", offsetof(ww_query, costs)));
    WW_CHECK(own.mode >= WW_MODE_FAST && own.mode <= WW_MODE_EXISTS, "the query's mode is unknown");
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
    WW_TRY(readList(own.lock, own.lock_count, "the list of ids", target.lock, 0, readText));
    WW_TRY(readCosts(own.costs, own.cost_count, target.who, inherited));
    WW_TRY(readList(own.tolls, own.toll_count, "the list of tolls", target.tolls, 0, readToll));
    readText(own.goal_tag, target.goalTag);
    return readList(own.goals, own.goal_count, "the list of goals", target.goals, 0, readPlace);
}

std::optional<Location> locate(const World& world, const ww_place* place, double time) {
    WW_CHECK(place, "a place is null");
    const Place wanted = placeOf(*place);
    const auto location = std::isfinite(time + wanted.at.x + wanted.at.y) ? world.locate(wanted, time) : std::nullopt;
    WW_CHECK(location, "the place is off the map");
    return location;
}

ww_place toC(const World& world, const Location& location) {
    return {world.map().surfaces[location.surface].id.c_str(), toC(location.at), 0, 0};
}

} // namespace waywright::c_api

const char* ww_last_error() {
    return waywright::c_api::lastError.data();
}

void ww_clear_error() {
    waywright::c_api::lastError[0] = 0;
}

const char* ww_version() {
    return WAYWRIGHT_VERSION;
}
