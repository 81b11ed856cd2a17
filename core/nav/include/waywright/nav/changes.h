#pragma once

#include <waywright/nav/path.h>
#include <waywright/navmesh/world.h>

namespace waywright {

/// What differs between two snapshots, to tell which paths need planning again.
class WorldChange {
public:
    /// Takes time in step with the difference.
    WorldChange(const World& before, const World& after);

    /// Whether ground changed within `radius` of the path's corridor (or of its line, if it has none), or one of its
    /// portals was edited, removed, or moved shut as of `time`. For a path that did not arrive, what stopped it
    /// counts too.
    bool touches(const Path& path, double radius = 0, double time = 0) const;

private:
    struct State;
    std::shared_ptr<const State> state_;
};

} // namespace waywright
