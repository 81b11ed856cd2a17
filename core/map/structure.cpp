#include "value_checks.h"

#include <waywright/base/text.h>
#include <waywright/map/frame.h>
#include <waywright/map/limits.h>
#include <waywright/map/map_editing.h>
#include <waywright/map/map_index.h>
#include <waywright/map/structure.h>

#include <unordered_map>
#include <unordered_set>

namespace waywright {
namespace {

using detail::ListChange;
using detail::nameItem;

std::int64_t cellsOf(const Surface& surface) {
    return std::int64_t{surface.cells.width()} * surface.cells.height();
}

/// The surfaces and portals that an edit has kept from a map that passes, with their ids and references unchanged.
struct KeptItems {
    const Map& before;
    const detail::MapIndex& index;
    const ListChange& surfaces;
    const ListChange& portals;

    const Surface* findSurface(std::string_view id) const {
        const auto found = index.surfaces.find(id);
        return found && !std::ranges::binary_search(surfaces.removed, *found) ? &before.surfaces[*found] : nullptr;
    }

    bool hasPortal(std::string_view id) const {
        const auto found = index.portals.find(id);
        return found && !std::ranges::binary_search(portals.removed, *found);
    }

    /// Whether they include the world, and every surface that one of them refers to.
    bool areSelfContained() const {
        std::size_t references = 0;
        for (const SurfaceIndex removed : surfaces.removed) {
            const Surface& surface = before.surfaces[removed];
            if (surface.kind == SurfaceKind::World)
                return false;
            references += index.countReferencesTo(removed) - (findSurface(surface.parent) ? 0 : 1);
        }
        for (const std::uint32_t removed : portals.removed)
            for (const PortalEnd* end : {&before.portals[removed].from, &before.portals[removed].to})
                references -= findSurface(end->surface) ? 0 : 1;
        return references == 0;
    }

    std::int64_t cells() const {
        std::int64_t count = index.cells;
        for (const SurfaceIndex removed : surfaces.removed)
            count -= cellsOf(before.surfaces[removed]);
        return count;
    }
};

/// Checks that ids are unique and that every reference to one resolves.
class ReferenceChecker {
public:
    /// Any `kept` items are trusted, and are read only when another item names them.
    explicit ReferenceChecker(const Map& map, const KeptItems* kept = nullptr)
        : map_(map), kept_(kept), surfaces_(toCheck(map.surfaces, kept ? &kept->surfaces : nullptr)),
          portals_(toCheck(map.portals, kept ? &kept->portals : nullptr)) {}

    Result<> check() {
        items_.reserve(map_.agentTypes.size() + surfaces_.size() + portals_.size() + map_.agents.size());
        addIds(map_.agentTypes, agentTypeKind);
        for (const Surface* surface : surfaces_)
            addId(surface->id, {surfaceKind, surface});
        for (const Portal* portal : portals_)
            addId(portal->id, {portalKind});
        addIds(map_.agents, agentKind);
        addIds(map_.spawners, spawnerKind);
        addIds(map_.obstacles, obstacleKind);
        addIds(map_.markers, markerKind);
        if (!kept_)
            checkRuntimeAgents();
        checkSurfaces();
        for (std::size_t index = 0; index < surfaces_.size() && verdict_; ++index)
            checkAncestry(*surfaces_[index]);
        for (const Portal* portal : portals_)
            checkPortal(*portal);
        for (const Agent& agent : map_.agents)
            checkAgent(agentKind, agent);
        for (const Spawner& spawner : map_.spawners)
            checkAgent(spawnerKind, spawner);
        for (const Obstacle& obstacle : map_.obstacles)
            checkPlace(obstacleKind, obstacle.id, "its place", obstacle.place);
        for (const Marker& marker : map_.markers)
            checkPlace(markerKind, marker.id, "its place", marker.place);
        return verdict_;
    }

private:
    struct Item {
        std::string_view kind; ///< Empty if there is no such item.
        const Surface* surface = nullptr;
    };
    static constexpr std::string_view agentTypeKind = "agent type";
    static constexpr std::string_view surfaceKind = "surface";
    static constexpr std::string_view portalKind = "portal";
    static constexpr std::string_view agentKind = "agent";
    static constexpr std::string_view spawnerKind = "spawner";
    static constexpr std::string_view obstacleKind = "obstacle";
    static constexpr std::string_view markerKind = "marker";

    void fail(std::string_view kind, std::string_view id, const std::string& cause) {
        if (verdict_)
            verdict_ = Error{{}, kind.empty() ? "" : nameItem(kind, id), cause};
    }

    template <class T>
    static std::vector<const T*> toCheck(const SharedList<T>& list, const ListChange* change) {
        std::vector<const T*> items;
        if (change)
            for (const std::uint32_t index : change->added())
                items.push_back(&list[index]);
        else
            for (const T& item : list)
                items.push_back(&item);
        return items;
    }

    Item findKept(std::string_view id) const {
        if (map_.findRuntimeAgent(id))
            return {agentKind};
        if (const Surface* surface = kept_ ? kept_->findSurface(id) : nullptr)
            return {surfaceKind, surface};
        return kept_ && kept_->hasPortal(id) ? Item{portalKind} : Item{};
    }

    Item find(std::string_view id) const {
        const auto found = items_.find(id);
        return found != items_.end() ? found->second : findKept(id);
    }

    bool is(std::string_view kind, std::string_view id) const { return find(id).kind == kind; }

    void addId(std::string_view id, const Item& item) {
        if (id.empty())
            fail(item.kind, id, "its id is empty");
        const auto [entry, isNew] = items_.try_emplace(id, item);
        if (const Item first = isNew ? findKept(id) : entry->second; !first.kind.empty())
            fail(item.kind, id, "its id is repeated: there is already " + nameItem(first.kind, id));
    }

    template <class List>
    void addIds(const List& list, std::string_view kind) {
        for (const auto& item : list)
            addId(item.id, {kind});
    }

    /// addId() finds any other item with the id of one of these.
    void checkRuntimeAgents() {
        std::string_view last;
        for (const RuntimeAgent& agent : map_.runtimeAgents) {
            if (agent.id <= std::exchange(last, agent.id))
                fail(agentKind, agent.id, "its id is empty, repeated or out of order");
            if (!agent.type.empty() && !is(agentTypeKind, agent.type))
                fail(agentKind, agent.id, "its type " + inQuotes(agent.type) + " is not an agent type");
        }
    }

    void checkSurfaces() {
        if (map_.surfaces.size() > limits::surfaces)
            fail({}, {}, "the map has more surfaces than the limit of " + std::to_string(limits::surfaces));
        const Surface* world = kept_ ? &kept_->before.world() : nullptr;
        std::int64_t cells = kept_ ? kept_->cells() : 0;
        for (const Surface* const listed : surfaces_) {
            const Surface& surface = *listed;
            cells += cellsOf(surface);
            if (cells > limits::totalCells)
                fail(surfaceKind, surface.id,
                     "it takes the map past the limit of " + std::to_string(limits::totalCells) + " cells");
            if (surface.kind == SurfaceKind::World) {
                if (world)
                    fail(surfaceKind, surface.id, "a map has one world, and that is " + inQuotes(world->id));
                if (!surface.parent.empty())
                    fail(surfaceKind, surface.id, "the world cannot have a parent");
                world = &surface;
            } else if (surface.parent.empty()) {
                fail(surfaceKind, surface.id, "it needs a parent");
            } else if (!is(surfaceKind, surface.parent)) {
                fail(surfaceKind, surface.id, "its parent " + inQuotes(surface.parent) + " is not a surface");
            }
        }
        if (!world)
            fail({}, {}, "the map has no surface of kind \"world\"");
    }

    void checkAncestry(const Surface& surface) {
        std::vector<const Surface*> line;
        for (const Surface* at = &surface; !at->parent.empty(); at = find(at->parent).surface) {
            if (std::ranges::find(line, at) != line.end())
                return fail(surfaceKind, at->id, "it is its own ancestor: parents form a cycle");
            if (std::ssize(line) == limits::surfaceNesting)
                return fail(surfaceKind, surface.id,
                            "it is nested past the limit of " + std::to_string(limits::surfaceNesting) + " parents");
            line.push_back(at);
        }
    }

    void checkPortal(const Portal& portal) {
        for (const PortalEnd* end : {&portal.from, &portal.to})
            if (!is(surfaceKind, end->surface))
                fail(portalKind, portal.id, "an end is on " + inQuotes(end->surface) + ", which is not a surface");
        for (const auto& [field, ids] : {std::pair("lockedFor", &portal.lockedFor), {"keyHolders", &portal.keyHolders}})
            for (const std::string& id : *ids)
                if (!is(agentTypeKind, id) && !is(agentKind, id))
                    fail(portalKind, portal.id,
                         field + (" names " + inQuotes(id)) + ", which is neither an agent type nor an agent");
    }

    void checkPlace(std::string_view kind, std::string_view id, std::string_view name, const Place& place) {
        if (!place.surface.empty() && !is(surfaceKind, place.surface))
            fail(kind, id, std::string(name) + " is on " + inQuotes(place.surface) + ", which is not a surface");
    }

    template <class AgentOrSpawner>
    void checkAgent(std::string_view kind, const AgentOrSpawner& who) {
        if (!who.type.empty() && !is(agentTypeKind, who.type))
            fail(kind, who.id, "its type " + inQuotes(who.type) + " is not an agent type");
        checkPlace(kind, who.id, "its start", who.start);
        if (who.goal)
            checkPlace(kind, who.id, "its goal", *who.goal);
        if (!who.goalArea.empty() && !is(markerKind, who.goalArea))
            fail(kind, who.id, "its goal area " + inQuotes(who.goalArea) + " is not a marker");
        if (!who.behaviour)
            return;
        for (const Stop& stop : who.behaviour->stops)
            checkPlace(kind, who.id, "a stop", stop.place);
        if (who.behaviour->kind != BehaviourKind::Follow)
            return;
        const std::string& leader = who.behaviour->leader;
        if (leader == who.id)
            fail(kind, who.id, "it cannot follow itself");
        if (!is(agentKind, leader) && !is(obstacleKind, leader))
            fail(kind, who.id, "its leader " + inQuotes(leader) + " is neither an agent nor an obstacle");
    }

    const Map& map_;
    const KeptItems* kept_;
    std::vector<const Surface*> surfaces_;
    std::vector<const Portal*> portals_;
    std::unordered_map<std::string_view, Item> items_;
    Result<> verdict_;
};

// Each overload compares all the fields that ReferenceChecker reads, so an edit that keeps them can skip it.

bool sameReferences(const Surface& a, const Surface& b) {
    return a.id == b.id && a.kind == b.kind && a.parent == b.parent && a.cells.width() == b.cells.width() &&
           a.cells.height() == b.cells.height();
}

bool sameReferences(const Portal& a, const Portal& b) {
    return a.id == b.id && a.from.surface == b.from.surface && a.to.surface == b.to.surface &&
           a.lockedFor == b.lockedFor && a.keyHolders == b.keyHolders;
}

template <class Actor>
bool sameReferences(const Actor& a, const Actor& b) {
    if constexpr (requires { a.goal; }) {
        const auto goalSurface = [](const Actor& who) { return who.goal ? who.goal->surface : std::string(); };
        if (a.type != b.type || goalSurface(a) != goalSurface(b) || a.goalArea != b.goalArea ||
            a.behaviour != b.behaviour)
            return false;
    }
    return a.id == b.id && homeOf(a).surface == homeOf(b).surface;
}

Result<> checkChecks(const SharedList<Check>& checks) {
    std::unordered_set<std::string_view> ids;
    for (const Check& check : checks) {
        if (Result<> verdict = detail::checkValues(check); !verdict)
            return verdict;
        if (!ids.insert(check.id).second)
            return Error{{}, "check " + inQuotes(check.id), "repeats the id of another check"};
    }
    return {};
}

Result<> checkSourcesAndExports(const Map& map) {
    const auto isInRange = [](double number) { return std::abs(number) <= limits::magnitude; };
    for (const Source& source : map.sources)
        if (source.file.empty() || !isInRange(source.height.value_or(0)) || !isInRange(source.origin.x) ||
            !isInRange(source.origin.y))
            return Error{{}, "source " + inQuotes(source.file), "it needs a file, and numbers within the limit"};
    for (const Source& source : map.sources)
        if (const auto& grid = source.grid; grid && !(isInRange(grid->cell.x) && isInRange(grid->cell.y) &&
                                                      isSound({{}, {grid->cell.x, grid->cell.y, 1}, grid->toScreen})))
            return Error{{},
                         "source " + inQuotes(source.file),
                         "its cell must be positive and within the limit, and toScreen may not flatten or mirror it"};
    for (const ExportTarget& target : map.exports)
        if (target.file.empty() || !isInRange(target.scale.value_or(1)) || target.scale.value_or(1) <= 0)
            return Error{{},
                         "export " + inQuotes(target.file),
                         "it needs a file, and a scale that is positive and within the limit"};
    return {};
}

/// Checks the parts of `map` that it does not share with `valid`, which is a map that passes. `index` may be null.
Result<> checkUnshared(const Map& map, const Map& valid, const detail::MapIndex* index) {
    Result<> verdict = detail::checkSettings(map);
    const bool keepsNames = std::ranges::equal(valid.agentTypes, map.agentTypes, {}, &AgentType::id, &AgentType::id) &&
                            valid.runtimeAgents == map.runtimeAgents;
    bool referencesHold = keepsNames && !valid.surfaces.empty();
    const auto checkList = [&](const auto& list, const auto& validList, auto check) {
        ListChange change(validList, list);
        for (const ListChange::Item& item : change.written)
            if (verdict)
                verdict = check(list[item.after], item.before ? &validList[*item.before] : nullptr);
        change.replaceUnless(
            [&](std::uint32_t before, std::uint32_t after) { return sameReferences(list[after], validList[before]); });
        referencesHold = referencesHold && change.removed.empty() && list.size() == validList.size();
        return change;
    };
    const auto checkAlone = [](const auto& thing, const auto*) { return detail::checkValues(thing); };
    const ListChange surfaces =
        checkList(map.surfaces, valid.surfaces, [&](const Surface& surface, const Surface* earlier) {
            return detail::checkValues(surface, earlier, map.terrains.size());
        });
    const ListChange portals = checkList(map.portals, valid.portals, checkAlone);
    const ListChange agents = checkList(map.agents, valid.agents, checkAlone);
    checkList(map.spawners, valid.spawners, checkAlone);
    checkList(map.obstacles, valid.obstacles, checkAlone);
    checkList(map.markers, valid.markers, checkAlone);
    if (verdict)
        verdict = checkSourcesAndExports(map);
    if (verdict && map.checks != valid.checks)
        verdict = checkChecks(map.checks);
    if (!verdict || referencesHold)
        return verdict;
    // The locks of kept portals name agents and their types. After a fault, the whole pass finds the first one.
    if (index && keepsNames && agents.removed.empty())
        if (const KeptItems kept{valid, *index, surfaces, portals};
            kept.areSelfContained() && ReferenceChecker(map, &kept).check())
            return {};
    return ReferenceChecker(map).check();
}

Result<> checkEdited(const Map& before, const Map& after, const detail::MapIndex* index) {
    return after.terrains.size() < before.terrains.size() ? checkStructure(after) : checkUnshared(after, before, index);
}

} // namespace

Result<> checkStructure(const Map& map) {
    return checkUnshared(map, Map{}, nullptr);
}

Result<> checkChange(const Map& before, const Map& after) {
    return checkEdited(before, after, nullptr);
}

Result<> detail::checkChange(const Map& before, const Map& after, const MapIndex& index) {
    return checkEdited(before, after, &index);
}

Result<> checkGridSize(std::int64_t columns, std::int64_t rows) {
    const auto refusal = [&](const std::string& cause) {
        return Error{{}, {}, "a size of " + std::to_string(columns) + " x " + std::to_string(rows) + " is " + cause};
    };
    if (columns <= 0 || rows <= 0)
        return refusal("not positive");
    if (columns > limits::gridSide || rows > limits::gridSide)
        return refusal("past the limit of " + std::to_string(limits::gridSide) + " cells a side");
    if (columns * rows > limits::totalCells)
        return refusal("past the limit of " + std::to_string(limits::totalCells) + " cells");
    return {};
}

} // namespace waywright
