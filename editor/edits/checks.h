#pragma once

#include "document/open_map.h"

namespace waywright::editor {

/// A check of the probe's path, or of the crowd, with an id that the map does not have yet.
Check newCheck(const OpenMap& open, CheckKind kind, double limit, const std::string& portal);

/// Lays the probe along a check's path, as its agent.
void probeCheck(OpenMap& open, const Check& check);

} // namespace waywright::editor
