#include <waywright/bake/bake.h>
#include <waywright/bake/live_world.h>
#include <waywright/navmesh/world_data.h>

namespace waywright {

LiveWorld::LiveWorld(const Map& map) : EditableWorld(bake(map), Upkeep::TypesInUse) {}

World LiveWorld::snapshot() const {
    // Here and not in each edit, so that a batch of edits is welded once.
    latest().data().weldAhead();
    return latest();
}

} // namespace waywright
