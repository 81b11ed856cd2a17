#pragma once

#include "edits/basics.h"

namespace waywright::editor {

/// Says in a sentence or two what a deletion removed besides `chosen`, and which checks it broke. It may be empty.
std::string describeSideEffects(const Map& before, const Map& after, const EntityRefs& chosen);

} // namespace waywright::editor
