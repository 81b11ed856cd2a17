#pragma once

#include "edits/basics.h"

namespace waywright::editor {

/// What a deletion took besides the things that were `chosen`, and which checks it breaks, in a sentence or two. Empty
/// if it took nothing else.
std::string describeLosses(const Map& before, const Map& after, const Refs& chosen);

} // namespace waywright::editor
