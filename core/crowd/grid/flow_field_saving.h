#pragma once

#include "archive.h"
#include "grid/flow_field.h"
#include "grid/nav_grid.h"

namespace waywright::detail::grid {

/// Writes the costs of `field`, or else reads costs and returns a field of them, which is null after a failure. Both
/// must be given the same NavGrid and weight, but the field need not be up to date with them.
std::shared_ptr<FlowField> transferCosts(Archive& archive, const FlowField* field, const NavGrid& navGrid,
                                         float trafficWeight);

} // namespace waywright::detail::grid
