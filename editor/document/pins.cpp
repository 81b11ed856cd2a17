#include "document/pins.h"

#include <algorithm>

namespace waywright::editor {

void Pins::add(const PathQuery& query) {
    lastNumber_ = pins_.empty() ? 1 : lastNumber_ + 1;
    pins_.push_back({lastNumber_, query});
    answer();
}

void Pins::remove(int number) {
    std::erase_if(pins_, [&](const Pin& pin) { return pin.number == number; });
    answer();
    onChange_();
}

void Pins::answerIn(const World& world) {
    world_ = world;
    answer();
}

void Pins::answer() {
    worker_.cancel();
    if (!world_ || pins_.empty())
        return;
    worker_.submit([this, world = *world_, pins = pins_]() mutable -> Task {
        Navigator navigator;
        for (Pin& pin : pins) {
            pin.path = {};
            const Result<> asked = navigator.findPath(world, pin.query, pin.path);
            pin.error = asked ? "" : asked.error().message();
            pin.profile = profileOf(navigator, world, pin.query, pin.path);
        }
        return [this, pins] {
            pins_ = pins;
            onChange_();
        };
    });
}

} // namespace waywright::editor
