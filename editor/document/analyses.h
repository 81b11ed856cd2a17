#pragma once

#include "document/worker.h"

#include <waywright/map/color.h>
#include <waywright/nav/path.h>
#include <waywright/nav/search_trace.h>
#include <waywright/survey/heat_map.h>
#include <waywright/survey/path_study.h>

namespace waywright::editor {

/// Computes heat maps of the whole walkable area, such as clearance, on a worker thread.
class HeatMapBuilder {
public:
    HeatMapBuilder(Dispatcher dispatcher, Task onChange)
        : onChange_(std::move(onChange)), worker_(std::move(dispatcher)) {}

    void request(HeatKind kind, const World& world, const PathQuery& query);
    /// Drops the heat map. `why` becomes the error().
    void clear(std::string why = {});

    const std::shared_ptr<const HeatMap>& heat() const { return heat_; }
    const std::string& error() const { return error_; }
    const Worker& worker() const { return worker_; }

private:
    Task onChange_;
    std::shared_ptr<const HeatMap> heat_;
    std::string error_;
    Worker worker_;
};

/// A path query that the user has pinned for comparison, with its latest result.
struct PinnedPath {
    int number = 0; ///< It names the pin and picks its colour.
    PathQuery query;
    Path path;
    std::vector<PathSample> profile;
    std::string error;
};

inline Color colorOf(const PinnedPath& pin) {
    return categoryColor(pin.number - 1);
}

/// Keeps the pinned paths, and queries them again on a worker thread after each bake.
class PinnedPaths {
public:
    PinnedPaths(Dispatcher dispatcher, Task onChange)
        : onChange_(std::move(onChange)), worker_(std::move(dispatcher)) {}

    void add(const PathQuery& query);
    void remove(int number);
    void setWorld(const World& world);

    const std::vector<PinnedPath>& all() const { return pinnedPaths_; }
    const Worker& worker() const { return worker_; }

private:
    void requery();

    Task onChange_;
    std::optional<World> world_;
    std::vector<PinnedPath> pinnedPaths_;
    int lastNumber_ = 0;
    Worker worker_;
};

/// Holds the trace of one path search, and the position up to which the user has stepped through it.
class SearchStepper {
public:
    SearchStepper(Dispatcher dispatcher, Task onChange)
        : onChange_(std::move(onChange)), worker_(std::move(dispatcher)) {}

    /// Traces the probe's query on a worker thread. The position is kept if the mode is the same as before.
    void trace(const World& world, const PathQuery& query);
    void show(std::string agent, SearchTrace trace);
    void close();
    void goTo(std::int64_t step);
    /// Skips to the next or previous key event: a closed cell on a grid, or any non-routine event on a mesh.
    void skip(bool isBackward);

    /// Returns null if no search is shown.
    const SearchTrace* trace() const { return trace_.get(); }
    /// The number of events that are shown.
    std::size_t step() const { return step_; }
    /// The mode of the probe's search. It is empty if an agent's search is shown, or none.
    std::optional<PathMode> mode() const { return mode_; }
    const std::string& agent() const { return agent_; }
    const Worker& worker() const { return worker_; }

private:
    Task onChange_;
    std::shared_ptr<const SearchTrace> trace_;
    std::size_t step_ = 0;
    std::optional<PathMode> mode_;
    std::string agent_;
    Worker worker_;
};

} // namespace waywright::editor
