#pragma once

#include "export/job.h"

#include <waywright/map/cost_grid.h>

namespace waywright::exports {

/// Compares where the open cells of a plain grid lead with where the job's agent can go between those cells of the
/// world, and reports each difference as a loss.
void proveGrid(Job& job, const CostGrid& grid);

} // namespace waywright::exports
