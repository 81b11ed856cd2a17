#pragma once

#include "archive.h"
#include "grid/flow_field.h"
#include "grid/nav_grid.h"

namespace waywright::detail::grid {

/// Writes the costs of `field`, or else reads costs and returns a field of them, which is null after a failure. Both
/// must be given the same NavGrid, but the field need not be up to date with it.
std::shared_ptr<FlowField> transferCosts(Archive& archive, const FlowField* field, const NavGrid& navGrid);

} // namespace waywright::detail::grid
