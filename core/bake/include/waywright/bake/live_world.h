#pragma once

#include <waywright/repair/editable_world.h>

namespace waywright {

/// A dynamic navmesh, which bakes a map and then repairs the triangulation locally after each edit. One thread at a
/// time may edit it. Snapshots are immutable, so any thread may query them. It keeps up the navmeshes of only those
/// agent types that have been queried. A GameWorld has the same edits, and needs no CGAL.
class LiveWorld : public EditableWorld {
public:
    explicit LiveWorld(const Map& map);

    /// If edits have changed a surface that has a seam, this welds its navmesh again, so take one after a batch of
    /// edits.
    World snapshot() const;

    using EditableWorld::edit;
    using EditableWorld::update;
};

} // namespace waywright
