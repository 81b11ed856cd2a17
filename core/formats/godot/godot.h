#pragma once

#include "export/job.h"

namespace waywright::exports {

/// Returns a .tscn scene for Godot 3 or 4, in 2 or 3 dimensions.
std::string writeGodot(Job& job, int version, int dimensions);

} // namespace waywright::exports
