#include "document/pinned_paths.h"

#include <algorithm>

namespace waywright::editor {

void PinnedPaths::add(const PathQuery& query) {
    lastNumber_ = pinnedPaths_.empty() ? 1 : lastNumber_ + 1;
    pinnedPaths_.push_back({lastNumber_, query});
    requery();
}

void PinnedPaths::remove(int number) {
    std::erase_if(pinnedPaths_, [&](const Pin& pin) { return pin.number == number; });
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
    worker_.submit([this, world = *world_, pins = pinnedPaths_]() mutable -> Task {
        Navigator navigator;
        for (Pin& pin : pins) {
            pin.path = {};
            const Result<> queried = navigator.findPath(world, pin.query, pin.path);
            pin.error = queried ? "" : queried.error().message();
            pin.profile = profileOf(navigator, world, pin.query, pin.path);
        }
        return [this, pins] {
            pinnedPaths_ = pins;
            onChange_();
        };
    });
}

} // namespace waywright::editor
