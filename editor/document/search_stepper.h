#pragma once

#include "document/worker.h"

#include <waywright/nav/path.h>
#include <waywright/nav/search_trace.h>

namespace waywright::editor {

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
