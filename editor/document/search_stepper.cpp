#include "document/search_stepper.h"

#include <waywright/nav/navigator.h>

#include <algorithm>

namespace waywright::editor {
namespace {

bool isKeyEvent(const SearchTrace& trace, std::size_t event) {
    if (trace.mesh.empty())
        return trace.cells[event].kind == GridSearchEvent::Kind::Closed;
    using Kind = MeshEvent::Kind;
    const Kind kind = trace.mesh[event].kind;
    return kind != Kind::Queued && kind != Kind::Outrun && kind != Kind::Expanded && kind != Kind::Spread &&
           kind != Kind::Funnel && kind != Kind::Climbed;
}

} // namespace

void SearchStepper::trace(const World& world, const PathQuery& query) {
    if (std::exchange(mode_, query.mode) != query.mode)
        step_ = 1;
    agent_.clear();
    worker_.submit([this, world, query]() -> Task {
        Path path;
        const auto trace = std::make_shared<SearchTrace>();
        if (const Result<> asked = Navigator().tracePath(world, query, path, *trace); !asked)
            trace->mesh.push_back({.text = asked.error().message()});
        return [this, trace] {
            trace_ = trace;
            goTo(static_cast<std::int64_t>(step_));
        };
    });
}

void SearchStepper::show(std::string agent, SearchTrace trace) {
    close();
    agent_ = std::move(agent);
    trace_ = std::make_shared<SearchTrace>(std::move(trace));
    goTo(1);
}

void SearchStepper::close() {
    worker_.cancel();
    mode_.reset();
    agent_.clear();
    if (std::exchange(trace_, nullptr))
        onChange_();
}

void SearchStepper::goTo(std::int64_t step) {
    if (!trace_)
        return;
    step_ = std::min<std::size_t>(std::max<std::int64_t>(step, 1), trace_->size());
    onChange_();
}

void SearchStepper::skip(bool isBackward) {
    auto step = static_cast<std::int64_t>(step_);
    do
        step += isBackward ? -1 : 1;
    while (trace_ && step > 0 && step <= std::ssize(*trace_) && !isKeyEvent(*trace_, step - 1));
    goTo(step);
}

} // namespace waywright::editor
