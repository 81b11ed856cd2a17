#pragma once

#include <waywright/base/result.h>
#include <waywright/map/engine_frame.h>
#include <waywright/navmesh/world.h>

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace waywright {

/// A baked map that a game loads from a .wwnav file. It allows the changes that need no new bake; to change the ground,
/// use LiveWorld. One thread at a time may change it, and any thread may query its snapshots.
class GameWorld {
public:
    /// Fails if the file cannot be read, is damaged, or has a newer version than this runtime reads.
    static Result<GameWorld> load(const std::filesystem::path& path);
    /// Loads a file's contents from memory. The bytes need not outlive the call.
    static Result<GameWorld> fromBytes(std::string_view bytes);

    /// The current state, for a Navigator, a Planner or a Crowd. Later changes do not affect copies of it.
    const World& snapshot() const { return latest_; }
    /// Converts the map's coordinates, which all queries use, to those of the file that the map was imported from.
    const Frame& frame() const { return frame_; }

    /// Converts between the map's world coordinates and the engine's. It changes nothing until setAxes() is called.
    const EngineFrame& engineFrame() const { return engineFrame_; }
    /// Chooses the engine's axes and, optionally, its units per map unit. See EngineFrame::of().
    Result<> setAxes(Axes axes, std::optional<double> scale = {});
    /// Like EngineFrame::placeAt(), but a point that is under all ground gives a place at ground level.
    Place placeAt(Vec3 inEngine, double time = 0) const;

    /// Moves an object to a pose in its parent's coordinates, and removes its motion keys. It fails for a solid object,
    /// which is cut out of the baked navmesh.
    Result<> setPose(std::string_view object, const Pose& pose);
    /// Sets the agent types and agents that may not use the portal (Portal::lockedFor).
    Result<> setLocks(std::string_view portal, std::vector<std::string> lockedFor);

private:
    GameWorld(World world, const Frame& frame) : latest_(std::move(world)), frame_(frame) {}

    World latest_;
    Frame frame_;
    EngineFrame engineFrame_;
};

} // namespace waywright
