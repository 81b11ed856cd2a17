#pragma once

#include "grid/flow_field_workshop.h"

namespace waywright::detail::grid {

// Where members of a goal get in each other's way, the goal has a gathering. In each step, it decides how many of its
// seats count as arrived, and builds a flow field to those that are vacant. Members among the seats follow that field,
// and those who have arrived give way along it, so a goal fills up from any side.

/// Gives the goal a gathering, unless it has one.
void beginGathering(CrowdState& crowd, GoalIndex goalIndex);
/// Starts a step: sets each gathering's limits, who has arrived, and the fields in CrowdState::vacancyFields.
void updateGatherings(CrowdState& crowd, FlowFieldWorkshop& workshop, ThreadPool& pool);
/// Drops the seats that lie in or beside these tiles of a NavGrid.
void dropSeatsAt(CrowdState& crowd, std::size_t gridIndex, std::span<const int> tiles);

} // namespace waywright::detail::grid
