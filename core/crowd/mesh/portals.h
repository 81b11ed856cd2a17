#pragma once

#include "mesh/throng.h"

namespace waywright::detail::walking {

/// Others keep off a portal's exit for this many seconds before an agent comes out.
inline constexpr double secondsOfNotice = 0.7;

/// Lets agents into portals, moves them through, and lets them out where there is room.
void passPortals(const Context& context);

} // namespace waywright::detail::walking
