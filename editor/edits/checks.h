#pragma once

#include "document/open_map.h"

#include <waywright/check/problem.h>

namespace waywright::editor {

/// Makes a saved check with a free id. A check of a path takes its query from the probe.
Check newCheck(const OpenMap& open, CheckKind kind, double limit, const std::string& portal);

/// Sets the probe to the query of a path check.
void probeCheck(OpenMap& open, const Check& check);

/// Returns the problem's own quick fix or, for a lot with no entrance, one that adds a door. Both update the doorways.
std::optional<QuickFix> fixFor(const draw::PosedMap& posedMap, const Problem& problem);

} // namespace waywright::editor
