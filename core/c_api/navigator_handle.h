#pragma once

#include "bridge.h"

#include <waywright/nav/navigator.h>

namespace waywright::c_api {

/// The object behind a ww_reach handle.
struct ReachHandle {
    Reach reach;
    std::optional<World> world; ///< It owns the ids of the areas' surfaces.
};

/// The object behind a ww_navigator handle, which owns the results that it last returned.
struct NavigatorHandle {
    Navigator navigator;
    Traveller who;   ///< Its costs are the navigator's own.
    PathQuery query; ///< Its costs begin with those.
    Path path;
    Path slicedPath;
    bool hasBegunPath = false;
    ReachHandle reach;
    Slide slide;
    std::vector<Segment> walls;

    [[nodiscard]] bool read(const ww_query* given) { return readQuery(given, query, who.costs.size()); }

    const Traveller& traveller(const ww_traveller* given) {
        readTraveller(given, who);
        return who;
    }
};

inline NavigatorHandle& navigatorOf(ww_navigator* navigator) {
    return *reinterpret_cast<NavigatorHandle*>(navigator);
}

/// A straight line, in the coordinates of the surface on which it starts.
struct LineOnSurface {
    Location from;
    Vec2 to;
};

/// `to` may be off the map. So may `from` if it names its surface, as an earlier slide may end in the gap at a seam.
std::optional<LineOnSurface> lineBetween(const World& world, const ww_place& from, const ww_place& to, double time);

} // namespace waywright::c_api
