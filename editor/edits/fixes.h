#pragma once

#include <waywright/check/problem.h>
#include <waywright/draw/stage.h>

namespace waywright::editor {

/// The problem's own fix, or for a lot that is walled all round, a door through its wall. Either leaves a gap in the
/// wall at each door.
std::optional<QuickFix> fixFor(const draw::Stage& stage, const Problem& problem);

} // namespace waywright::editor
