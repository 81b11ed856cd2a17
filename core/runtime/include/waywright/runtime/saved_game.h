#pragma once

#include <waywright/crowd/crowd.h>
#include <waywright/runtime/game_world.h>

namespace waywright {

/// Returns the world's edits and the running crowd as bytes, which load on every platform. `crowd` may be null. A crowd
/// that has not been given the world's latest snapshot is saved as if it had been, and fails if it could not take that.
Result<std::string> saveGame(const GameWorld& world, const Crowd* crowd);

/// Replaces the world's edits and the crowd with the saved ones, which run on exactly as they did after the save. The
/// world must come from the same .wwnav file. The crowd keeps only its threads and its job system. If `crowd` is null,
/// the saved crowd is left out. A damaged save is an error that changes nothing.
Result<> loadGame(std::string_view bytes, GameWorld& world, Crowd* crowd);

} // namespace waywright
