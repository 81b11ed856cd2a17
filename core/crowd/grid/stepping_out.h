#pragma once

#include "grid/crowd_state.h"

namespace waywright::detail::grid {

/// Starts a step for the agents that walls were placed on. It closes the exits behind which there is no more room, and
/// drops the fresh walls that all have left. Returns those still inside, the nearest to an exit first.
PooledVector<AgentIndex> updateWaysOut(CrowdState& crowd, ThreadPool& pool);

} // namespace waywright::detail::grid
