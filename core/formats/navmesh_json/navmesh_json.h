#pragma once

#include "export/job.h"

namespace waywright::exports {

/// Writes the baked triangles as they are, without erosion.
std::string writeNavmeshJson(Job& job);

} // namespace waywright::exports
