#pragma once

#include "mesh/throng.h"

namespace waywright::detail::walking {

/// Decides who may enter each narrow. The others are sent to wait clear of those who come out.
void grantTurns(const Context& context);

} // namespace waywright::detail::walking
