#pragma once

#include <waywright/map/object_template.h>
#include <waywright/navmesh/world.h>

namespace waywright {

/// Keeps navigation data up to date with a changing map. One thread at a time may change it; its snapshots go to any.
class LiveWorld {
public:
    explicit LiveWorld(const Map& map);
    LiveWorld(LiveWorld&&) noexcept;
    LiveWorld& operator=(LiveWorld&&) noexcept;
    ~LiveWorld();

    World snapshot() const;

    /// Catches up with another state of the map, which must pass checkStructure(), rebuilding only what differs.
    void update(const Map& map);
    /// Call it when a bout of building is over. Long queries over uneven costs steer by landmarks, which go out of
    /// date when portals, surfaces or the world surface's ground change, footprints apart. Until this call such
    /// queries are slower; the first one after it, for each agent type, builds the landmarks again.
    void settle();

    // Each edit names what it refuses by id, and then changes nothing. An empty surface id means the world.

    /// As update(), but refuses a map that fails checkStructure(), and new or moved lots that overlap another, and
    /// portal ends newly off their surface.
    Result<> edit(const Map& map);

    /// A footprint is a shape of a terrain that nobody can use, such as "wall".
    Result<> addShape(std::string_view surface, std::string id, std::string_view terrain, Polygon polygon);
    Result<> moveShape(std::string_view surface, std::string_view id, Polygon polygon);
    Result<> removeShape(std::string_view surface, std::string_view id);
    Result<> paint(std::string_view surface, const CellRange& cells, std::string_view terrain);

    /// Adds a lot, floor or object together with the portals that lead to it.
    Result<> addSurface(Surface surface, std::span<const Portal> portals = {});
    /// Returns the id of the copy. See waywright::placeObject().
    Result<std::string> placeObject(const ObjectTemplate& object, std::string_view parent, const Pose& pose);
    /// Removes all that it holds too, and the portals that end on any of it.
    Result<> removeSurface(std::string_view id);
    /// Puts an object where the game has moved it, in its parent's coordinates. This replaces its motion.
    Result<> setPose(std::string_view object, const Pose& pose);

    Result<> addPortal(Portal portal);
    Result<> removePortal(std::string_view id);
    /// Replaces the portal's `lockedFor`.
    Result<> setLocks(std::string_view portal, std::vector<std::string> lockedFor);

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace waywright
