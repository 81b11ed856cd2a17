#pragma once

#include <waywright/check/validate.h>
#include <waywright/nav/navigator.h>

namespace waywright::detail {

/// What the validators share during one run: the world, questions about it, and the problems so far.
class Inspection {
public:
    Inspection(const World& inspected, Progress& progress);

    const World& world;
    const Map& map;
    Navigator navigator;
    std::vector<Problem> problems;

    /// Gives the next validator this part of the progress.
    void beginStage(double from, double to);
    /// Reports how far a validator has got. Returns false once the run is cancelled.
    bool goOn(std::size_t done, std::size_t total);
    bool cancelled() const;

    SurfaceIndex surfaceOf(const std::string& id) const { return world.findSurface(id).value(); }
    Place placeOf(const Location& location) const { return {map.surfaces[location.surface].id, location.at}; }

    /// The nearest point within `reach` at which an agent of this type fits.
    std::optional<Vec2> fitNear(std::size_t type, const Location& near, double reach,
                                std::optional<double> radius = {});
    /// Where an agent of this type stands to use a portal that ends here.
    std::optional<Vec2> standAt(std::size_t type, const Location& end);
    /// Whether the type may use the ground here, however little room there is.
    bool isGround(std::size_t type, const Location& location);

    /// Where a type leaves one surface and arrives on the other, at each place along a portal where it can stand.
    std::vector<std::pair<Location, Location>> crossings(const Portal& portal, std::size_t type);
    /// False if its `maxGap` is known to keep it shut for ever.
    bool everOpens(std::size_t portal) const;

private:
    std::vector<const Motion*> motionsOf(const Portal& portal) const;

    Progress& progress_;
    double stageFrom_ = 0;
    double stageTo_ = 1;
};

/// The fractions along a portal's spans at which it is tried.
std::vector<double> fractionsAlong(const Portal& portal);
bool admits(const Portal& portal, const AgentType& type);

void checkShapes(Inspection& inspection);
void checkMarkers(Inspection& inspection);
void checkLots(Inspection& inspection);
void checkPortals(Inspection& inspection);
void checkWaysIn(Inspection& inspection);
/// After checkPortals(), whose findings it does not repeat.
void checkIslands(Inspection& inspection);
void checkAgents(Inspection& inspection);

/// A fix that calls `change` on one item of one of the map's lists. No fix removes an item, so its place holds.
template <class Item, class Change>
QuickFix fixOf(std::string name, SharedList<Item> Map::*list, std::size_t index, Change change) {
    return {std::move(name), [=](Map& map) { change((map.*list).edit(index)); }};
}

} // namespace waywright::detail
