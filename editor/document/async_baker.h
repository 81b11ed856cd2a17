#pragma once

#include "document/worker.h"

#include <waywright/bake/live_world.h>

namespace waywright::editor {

/// An immutable snapshot of the baked world.
struct BakeResult {
    World world;
    std::size_t agentType = 0;
    std::optional<MeshStats> stats; ///< Summed over the requested surfaces, if there were any.
    double seconds = 0;             ///< How long the last change to the map took to bake.
};

/// Keeps the navmesh in step with a map that is being edited. It rebakes incrementally on a worker thread.
class AsyncBaker {
public:
    AsyncBaker(Dispatcher dispatcher, Task onBaked) : onBaked_(std::move(onBaked)), worker_(std::move(dispatcher)) {}

    /// Starts a bake. The meshes of `surfaces` are built at once for `agentType`, so that drawing them need not wait.
    void request(Map map, std::size_t agentType, std::vector<SurfaceIndex> surfaces);
    bool busy() const { return worker_.busy(); }
    const Worker& worker() const { return worker_; }
    /// Cancels the bake. latest() keeps its value.
    void stop() { worker_.cancel(); }
    /// The result of the last finished bake. It is empty until the first one ends.
    const std::optional<BakeResult>& latest() const { return latest_; }

private:
    Task onBaked_;
    std::optional<BakeResult> latest_;
    std::optional<LiveWorld> live_; ///< Only the worker thread touches this.
    Worker worker_;
};

} // namespace waywright::editor
