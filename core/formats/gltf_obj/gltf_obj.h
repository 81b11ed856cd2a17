#pragma once

#include "export/job.h"

namespace waywright::exports {

/// Both write the poly mesh as a 3D model, which has no off-mesh links or costs.
std::string writeGlb(Job& job);
std::string writeObj(Job& job);

} // namespace waywright::exports
