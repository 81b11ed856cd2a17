#pragma once

#include "document/worker.h"

#include <waywright/bake/live_world.h>
#include <waywright/check/saved_checks.h>
#include <waywright/check/validate.h>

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

/// Runs the validators and the map's saved checks after each bake, on a worker thread.
class AsyncValidator {
public:
    AsyncValidator(Dispatcher dispatcher, Task onFound)
        : onFound_(std::move(onFound)), worker_(std::move(dispatcher)) {}

    /// Starts to validate `world` and cancels the work on any other map. A repeated request is ignored.
    void request(const World& world);
    void stop();
    const Worker& worker() const { return worker_; }
    const std::vector<Problem>& problems() const { return problems_; }
    /// The results of the map's saved checks. Checks that simulate the crowd arrive later and are listed last.
    const std::vector<Verdict>& verdicts() const { return verdicts_; }
    /// Whether problems() belong to this map, so that their quick fixes can be applied to it.
    bool hasValidated(const Map& map) const { return validated_ == map; }

private:
    void runCrowdChecks(const World& world);
    void addVerdicts(const std::vector<Verdict>& verdicts);

    Task onFound_;
    std::optional<Map> requested_;
    std::optional<Map> validated_;
    std::vector<Problem> problems_;
    std::vector<Verdict> verdicts_;
    Worker worker_;
};

} // namespace waywright::editor
