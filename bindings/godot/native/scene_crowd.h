#pragma once

#include "level.h"

namespace waywright::godot {

/// A crowd on a level, whose edits it follows. Points and lengths are global, and an agent is named by its handle.
/// A call that fails pushes an error and changes nothing.
class SceneCrowd {
public:
    static constexpr const char* className = "WaywrightCrowd";
    static void bind();

    using Handle = std::int64_t;
    using Handles = std::vector<Handle>;

    /// With `withMapAgents`, it starts with the map's agents, spawners and obstacles.
    bool start(Level* level, bool withMapAgents);
    bool advance(double seconds);
    double seconds() const { return world_->time; }
    bool setPortalManual(const std::string& portal, bool isManual);
    bool setObstacle(const std::string& id, Vector3 position, double radius, bool isHard);
    bool removeObstacle(const std::string& id);
    Bytes save();
    bool load(const Bytes& bytes);

    /// Packed arrays, each with an item for every agent.
    Dictionary readAgents() const;
    /// What happened during the latest advance().
    std::vector<Dictionary> events() const;
    bool hasAgent(Handle agent) const;
    Vector3 position(Handle agent) const;
    Vector3 velocity(Handle agent) const;
    /// How far a moving object has carried the ground under the agent in the last `seconds`.
    Vector3 carriedBy(Handle agent, double seconds) const;
    Vector3 heading(Handle agent) const;
    double radius(Handle agent) const;
    std::int64_t state(Handle agent) const;
    std::string mode(Handle agent) const;
    Points corners(Handle agent, std::int64_t most) const;
    /// Empty unless the agent is inside a portal.
    Dictionary passage(Handle agent) const;

    /// Returns 0 if there is no room near the position. A radius of 0 is the type's.
    Handle addAgent(const std::string& id, const std::string& type, Vector3 position, double radius);
    bool removeAgent(Handle agent);
    bool configure(Handle agent, double speed, double radius, double priority, double arrivalDistance,
                   std::int64_t layers, std::int64_t mask, bool isMovedByGame);
    bool setTarget(Handle agent, Vector3 target);
    bool follow(Handle agent, Handle leader, double distance);
    bool stop(Handle agent);
    bool requestVelocity(Handle agent, Vector3 velocity);
    bool push(Handle agent, Vector3 offset, double seconds);
    bool teleport(Handle agent, const std::string& type, Vector3 position);
    /// Says where the game has moved these agents. Returns whether all are on the navmesh.
    bool setPositions(const Handles& agents, const Points& positions);
    bool finishPortal(Handle agent);

private:
    /// Passes on the level's edits. It pushes an error if the crowd has not started.
    bool catchUp();
    bool isStarted() const;
    std::optional<ww_agent> find(Handle agent) const;
    bool readOne(Handle agent, ww_agent_arrays arrays) const;
    std::optional<ww_place> roomFor(const std::string& type, double radius, Vector3 position) const;
    void readClock();

    std::shared_ptr<PlacedWorld> world_ = std::make_shared<PlacedWorld>();
    std::int64_t revision_ = 0;
    Owner<ww_crowd, ww_crowd_free> crowd_;
    Owner<ww_navigator, ww_navigator_free> navigator_{ww_navigator_new()};
};

} // namespace waywright::godot
