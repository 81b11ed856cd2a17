#pragma once

#include <waywright/check/problem.h>
#include <waywright/draw/posed_map.h>

namespace waywright::editor {

/// The problem's own fix, or for a lot that is walled all round, a door through its wall. Either leaves a gap in the
/// wall at each door.
std::optional<QuickFix> fixFor(const draw::PosedMap& posedMap, const Problem& problem);

} // namespace waywright::editor
