#pragma once

#include "document/worker.h"

#include <waywright/nav/path.h>
#include <waywright/nav/search_trace.h>

namespace waywright::editor {

/// A traced search, and how much of it is shown.
class SearchStepper {
public:
    SearchStepper(Dispatcher dispatcher, Task onChange)
        : onChange_(std::move(onChange)), worker_(std::move(dispatcher)) {}

    /// Traces the probe's query. One in the same mode as the last keeps its step.
    void trace(const World& world, const PathQuery& query);
    void show(std::string agent, SearchTrace trace);
    void close();
    void goTo(std::int64_t step);
    /// Goes to the next cell closed, or to the next event on a mesh that is not more of the same.
    void skip(bool isBackward);

    /// Null if none is shown.
    const SearchTrace* trace() const { return trace_.get(); }
    /// How many of its events are shown.
    std::size_t step() const { return step_; }
    /// Of the probe's search, if that is the one shown.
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
