#include "document/analyses.h"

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
           kind != Kind::Funnel && kind != Kind::Climbed && kind != Kind::Hopped;
}

} // namespace

void HeatMapBuilder::request(HeatKind kind, const World& world, const PathQuery& query) {
    worker_.cancel();
    worker_.submit([this, kind, world, query](Progress& progress) -> Task {
        Result<HeatMap> made = mapGround(kind, world, query, progress);
        const std::string error = made ? "" : made.error().message();
        return [this, error, heat = made ? std::make_shared<HeatMap>(*std::move(made)) : nullptr] {
            heat_ = heat;
            error_ = error;
            onChange_();
        };
    });
}

void HeatMapBuilder::clear(std::string why) {
    worker_.cancel();
    if (!heat_ && error_ == why)
        return;
    heat_.reset();
    error_ = std::move(why);
    onChange_();
}

void PinnedPaths::add(const PathQuery& query) {
    lastNumber_ = pinnedPaths_.empty() ? 1 : lastNumber_ + 1;
    pinnedPaths_.push_back({lastNumber_, query});
    requery();
}

void PinnedPaths::remove(int number) {
    std::erase_if(pinnedPaths_, [&](const PinnedPath& pin) { return pin.number == number; });
    requery();
    onChange_();
}

void PinnedPaths::setWorld(const World& world) {
    world_ = world;
    requery();
}

void PinnedPaths::requery() {
    worker_.cancel();
    if (!world_ || pinnedPaths_.empty())
        return;
    worker_.submit([this, world = *world_, pinnedPaths = pinnedPaths_]() mutable -> Task {
        Navigator navigator;
        for (PinnedPath& pin : pinnedPaths) {
            pin.path = {};
            const Result<> queried = navigator.findPath(world, pin.query, pin.path);
            pin.error = queried ? "" : queried.error().message();
            pin.profile = profileOf(navigator, world, pin.query, pin.path);
        }
        return [this, pinnedPaths] {
            pinnedPaths_ = pinnedPaths;
            onChange_();
        };
    });
}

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
