#include "document/inspector.h"

namespace waywright::editor {

void Inspector::inspect(const World& world) {
    if (std::exchange(asked_, world.map()) == world.map())
        return;
    worker_.cancel();
    worker_.submit([this, world](Progress& progress) -> Task {
        return [this, map = world.map(), found = validate(world, progress)] {
            if (!found)
                return;
            problems_ = *found;
            inspected_ = map;
            onFound_();
        };
    });
}

void Inspector::stop() {
    asked_.reset();
    worker_.cancel();
}

} // namespace waywright::editor
