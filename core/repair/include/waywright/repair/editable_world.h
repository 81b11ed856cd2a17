#pragma once

#include <waywright/map/object_template.h>
#include <waywright/navmesh/world.h>

namespace waywright {

namespace detail {
class WorldRepairer;
}

/// The edits that GameWorld and LiveWorld share. Each repairs the navmeshes locally, and leaves earlier snapshots as
/// they were. An edit that fails names what is at fault and changes nothing. An empty surface id means the world.
class EditableWorld {
public:
    /// Adds a polygon in the surface's coordinates. With a terrain such as "wall", it is a carving obstacle. Its edges
    /// may touch each other, but not cross.
    Result<> addShape(std::string_view surface, std::string id, std::string_view terrain, Polygon polygon);
    Result<> moveShape(std::string_view surface, std::string_view id, Polygon polygon);
    Result<> removeShape(std::string_view surface, std::string_view id);
    Result<> paint(std::string_view surface, const CellRange& cells, std::string_view terrain);

    /// Adds a lot, floor or object together with the portals that lead to it.
    Result<> addSurface(Surface surface, std::span<const Portal> portals = {});
    /// Places an instance of a template and returns its id. See waywright::placeObject().
    Result<std::string> placeObject(const ObjectTemplate& object, std::string_view parent, const Pose& pose);
    /// Places a copy of a lot, floor or object of `source`, which may be this world's own snapshot, and returns its id.
    /// See waywright::placeCopy().
    Result<std::string> placeCopy(const World& source, std::string_view id, std::string_view parent, const Pose& pose);
    /// Also removes the surface's descendants, and the portals and markers on any of them.
    Result<> removeSurface(std::string_view id);
    /// Moves an object to a pose in its parent's coordinates, and removes its motion keys.
    Result<> setPose(std::string_view object, const Pose& pose);

    Result<> addPortal(Portal portal);
    Result<> removePortal(std::string_view id);
    /// Sets the agent types and agents that may not use the portal (Portal::lockedFor).
    Result<> setLocks(std::string_view portal, std::vector<std::string> lockedFor);
    /// Sets the portals that an agent, or every agent of a type, may use even while they are locked for it.
    Result<> setKeys(std::string_view holder, const std::vector<std::string>& portals);

    /// Adds an agent type, which queries, locks and crowds can then name. It can take as long as a bake.
    Result<> addAgentType(AgentType type);
    /// Registers the id of an agent that the game made, so that queries, locks and keys can name it. An empty type is
    /// the default one. No crowd spawns it; a crowd's agent with this id and type obeys its locks and keys.
    Result<> addAgent(std::string id, std::string type = {});
    /// Forgets an id that addAgent() registered, with its locks and keys.
    Result<> removeAgent(std::string_view id);

    /// Call this after a batch of edits. Queries over varied costs use a landmark (ALT) heuristic, which edits to
    /// portals, surfaces or the world's ground invalidate, except for small obstacles. Such queries are slower until
    /// this call rebuilds the landmarks, which takes about as long as a bake. With `onDemand`, a LiveWorld leaves that
    /// to the first query that needs them.
    void settle(bool onDemand = false);

    /// How often a repair has failed on degenerate geometry, so that a navmesh was triangulated again whole.
    std::uint64_t rebuildCount() const;

protected:
    /// Whose navmeshes an edit repairs. With `AllTypes`, no result depends on which queries have run.
    enum class Upkeep { TypesInUse, AllTypes };

    EditableWorld(World world, Upkeep upkeep);
    EditableWorld(const EditableWorld& other);
    EditableWorld(EditableWorld&&) noexcept;
    EditableWorld& operator=(const EditableWorld& other);
    EditableWorld& operator=(EditableWorld&&) noexcept;
    ~EditableWorld();

    const World& latest() const { return latest_; }
    /// Continues from a snapshot that need not follow from the latest one.
    void restart(World world);
    /// Switches to another version of the map, which must pass checkStructure(), and rebuilds only what differs.
    void update(const Map& map);
    /// Like update(), but fails if the map does not pass checkStructure(), if a new or moved lot overlaps another, or
    /// if the edit puts a portal's end off its surface.
    Result<> edit(const Map& map);

private:
    template <class Change>
    Result<> apply(Change change, std::span<const SurfaceIndex> posed = {});
    void commit(std::shared_ptr<detail::WorldData> next, std::span<const SurfaceIndex> posed = {});
    detail::WorldRepairer& repairer();

    World latest_;
    Upkeep upkeep_;
    /// Holds only what makes repairs quick, and nothing that decides their result.
    std::unique_ptr<detail::WorldRepairer> repairer_;
};

} // namespace waywright
