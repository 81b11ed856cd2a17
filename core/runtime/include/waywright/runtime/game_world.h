#pragma once

#include <waywright/base/result.h>
#include <waywright/map/frame.h>
#include <waywright/navmesh/world.h>

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace waywright {

/// A baked map in a game: what a .wwnav file holds, with the changes that need no new bake. One thread at a time may
/// change it; its snapshots go to any. For changes to the ground, use LiveWorld.
class GameWorld {
public:
    /// A damaged or newer file is an error.
    static Result<GameWorld> load(const std::filesystem::path& path);
    /// The same for a file's bytes, which need not outlive the call.
    static Result<GameWorld> fromBytes(std::string_view bytes);

    /// For a Navigator, a Planner or a Crowd. Later changes leave it as it is.
    const World& snapshot() const { return latest_; }
    /// Queries are in the map's coordinates. This takes them to those of the file that the map was imported from.
    const Frame& frame() const { return frame_; }

    /// Puts an object where the game has moved it, in its parent's coordinates. This replaces its motion. A solid
    /// object is refused, as it is cut out of the baked ground.
    Result<> setPose(std::string_view object, const Pose& pose);
    /// Replaces the portal's `lockedFor`.
    Result<> setLocks(std::string_view portal, std::vector<std::string> lockedFor);

private:
    GameWorld(World world, const Frame& frame) : latest_(std::move(world)), frame_(frame) {}

    World latest_;
    Frame frame_;
};

} // namespace waywright
