#pragma once

#include <waywright/check/validate.h>
#include <waywright/nav/navigator.h>

namespace waywright::detail {

/// The state that the validators share during one run: the world, helper queries, and the problems found so far.
class Inspection {
public:
    Inspection(const World& inspected, Progress& progress)
        : world(inspected), map(inspected.map()), progress_(progress) {}

    const World& world;
    const Map& map;
    Navigator navigator;
    std::vector<Problem> problems;

    /// Sets the range of the overall progress, from 0 to 1, that the next validator covers.
    void setProgressRange(double from, double to) { progressRange_ = {from, to}; }
    /// Reports how far a validator has got. Returns false once the run is cancelled.
    bool reportProgress(std::size_t done, std::size_t total);
    bool cancelled() const { return progress_.cancelled(); }

    SurfaceIndex surfaceOf(const std::string& id) const { return world.findSurface(id).value(); }
    Place placeOf(const Location& location) const { return {map.surfaces[location.surface].id, location.at}; }

    /// Returns the nearest point within `reach` at which an agent of this type fits.
    std::optional<Vec2> fitNear(std::size_t type, const Location& near, double reach,
                                std::optional<double> radius = {});
    /// Returns where an agent of this type stands to use a portal that ends here.
    std::optional<Vec2> standAt(std::size_t type, const Location& end);
    /// Whether the terrain here is walkable for the type, regardless of its radius.
    bool isGround(std::size_t type, const Location& location) { return fitNear(type, location, 0, 0.0).has_value(); }

    /// Returns the entry and exit for each sample along a portal at which the type fits at both ends.
    std::vector<std::pair<Location, Location>> crossings(const Portal& portal, std::size_t type);
    /// Returns false only if the portal's `maxGap` is known to keep it closed at all times.
    bool everOpens(std::size_t portal) const;

private:
    std::vector<const Motion*> motionsOf(const Portal& portal) const;

    Progress& progress_;
    std::pair<double, double> progressRange_{0, 1};
};

/// Returns the fractions along a portal's spans at which the validators sample it.
std::vector<double> fractionsAlong(const Portal& portal);
bool admits(const Portal& portal, const AgentType& type);

void checkShapes(Inspection& inspection);
void checkMarkers(Inspection& inspection);
void checkGuesses(Inspection& inspection);
void checkTerrains(Inspection& inspection);
void checkLots(Inspection& inspection);
void checkPortals(Inspection& inspection);
void checkEntrances(Inspection& inspection);
/// Must run after checkPortals(), so that it can skip islands that a faulty portal explains.
void checkIslands(Inspection& inspection);
void checkAgents(Inspection& inspection);

/// Makes a fix that calls `change` on one item of one of the map's lists. No fix removes items, so indices stay valid.
template <class Item, class Change>
QuickFix fixOf(std::string name, SharedList<Item> Map::*list, std::size_t index, Change change) {
    return {std::move(name), [=](Map& map) { change((map.*list).edit(index)); }};
}

} // namespace waywright::detail
