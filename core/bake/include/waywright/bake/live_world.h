#pragma once

#include <waywright/map/object_template.h>
#include <waywright/navmesh/world.h>

namespace waywright {

/// A dynamic navmesh, which repairs the triangulation locally after each edit to the map. One thread at a time may edit
/// it. Snapshots are immutable, so any thread may query them.
class LiveWorld {
public:
    explicit LiveWorld(const Map& map);
    LiveWorld(LiveWorld&&) noexcept;
    LiveWorld& operator=(LiveWorld&&) noexcept;
    ~LiveWorld();

    /// If edits have changed a surface that has a seam, this welds its navmesh again, so take one after a batch of
    /// edits.
    World snapshot() const;

    /// Switches to another version of the map, which must pass checkStructure(), and rebuilds only what differs.
    void update(const Map& map);
    /// Call this after a batch of edits. Queries over varied costs use a landmark (ALT) heuristic, which edits to
    /// portals, surfaces or the world's ground invalidate, except for small obstacles. Such queries are slower until
    /// this call rebuilds the landmarks, which takes about as long as a bake. With `onDemand`, it leaves that to the
    /// first query that needs them.
    void settle(bool onDemand = false);

    // An edit that fails names the id at fault and changes nothing. An empty surface id means the world.

    /// Like update(), but fails if the map does not pass checkStructure(), if a new or moved lot overlaps another, or
    /// if the edit puts a portal's end off its surface.
    Result<> edit(const Map& map);

    /// Adds a polygon in the surface's coordinates. With a terrain such as "wall", it is a carving obstacle.
    Result<> addShape(std::string_view surface, std::string id, std::string_view terrain, Polygon polygon);
    Result<> moveShape(std::string_view surface, std::string_view id, Polygon polygon);
    Result<> removeShape(std::string_view surface, std::string_view id);
    Result<> paint(std::string_view surface, const CellRange& cells, std::string_view terrain);

    /// Adds a lot, floor or object together with the portals that lead to it.
    Result<> addSurface(Surface surface, std::span<const Portal> portals = {});
    /// Places an instance of a template and returns its id. See waywright::placeObject().
    Result<std::string> placeObject(const ObjectTemplate& object, std::string_view parent, const Pose& pose);
    /// Also removes the surface's descendants, and the portals and markers on any of them.
    Result<> removeSurface(std::string_view id);
    /// Moves an object to a pose in its parent's coordinates, and removes its motion keys.
    Result<> setPose(std::string_view object, const Pose& pose);

    Result<> addPortal(Portal portal);
    Result<> removePortal(std::string_view id);
    /// Sets the agent types and agents that may not use the portal (Portal::lockedFor).
    Result<> setLocks(std::string_view portal, std::vector<std::string> lockedFor);

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace waywright
