#pragma once

#include <waywright/nav/path.h>
#include <waywright/navmesh/world.h>

namespace waywright {

/// The difference between two snapshots. It tells which paths need replanning.
class WorldChange {
public:
    /// Takes time in proportion to the difference.
    WorldChange(const World& before, const World& after);

    /// Whether the ground changed within `radius` of the path's corridor (or of its line, if it has no corridor), or
    /// one of its portals was edited, removed, or closed by motion at `time`. For a partial or invalid path, a change
    /// to the obstruction counts too.
    bool touches(const Path& path, double radius = 0, double time = 0) const;
    /// Whether a marker with this tag was added, moved or removed, so that a query with that `goalTag` has other goals.
    bool touchesMarkers(std::string_view tag) const;

private:
    struct State;
    std::shared_ptr<const State> state_;
};

} // namespace waywright
