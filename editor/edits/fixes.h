#pragma once

#include <waywright/check/problem.h>
#include <waywright/draw/posed_map.h>

namespace waywright::editor {

/// Returns the problem's own quick fix or, for a lot with no entrance, one that adds a door. Both update the doorways.
std::optional<QuickFix> fixFor(const draw::PosedMap& posedMap, const Problem& problem);

} // namespace waywright::editor
