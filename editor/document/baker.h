#pragma once

#include "document/worker.h"

#include <waywright/bake/live_world.h>

namespace waywright::editor {

struct Baked {
    World world;
    std::size_t agentType = 0;
    std::optional<MeshStats> stats; ///< Summed over the surfaces that were asked for, if any were.
    double seconds = 0;             ///< Taken to follow the last change to the map.
};

/// Follows a changing map with navigation data, off the owner's thread.
class Baker {
public:
    Baker(Dispatcher dispatcher, Task onBaked) : onBaked_(std::move(onBaked)), worker_(std::move(dispatcher)) {}

    /// Also builds the meshes of these surfaces for this agent type, so that drawing them need not wait.
    void request(Map map, std::size_t agentType, std::vector<SurfaceIndex> surfaces);
    bool busy() const { return worker_.busy(); }
    const Worker& worker() const { return worker_; }
    /// Gives up until the next request. latest() stays as it was.
    void stop() { worker_.cancel(); }
    /// Nothing until the first bake has ended.
    const std::optional<Baked>& latest() const { return latest_; }

private:
    Task onBaked_;
    std::optional<Baked> latest_;
    std::optional<LiveWorld> live_; ///< The worker's alone.
    Worker worker_;
};

} // namespace waywright::editor
