#include "document/pinned_paths.h"

#include <algorithm>

namespace waywright::editor {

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

} // namespace waywright::editor
