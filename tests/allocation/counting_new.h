#pragma once

#include <cstddef>

namespace waywright {

/// Calls of operator new on this thread.
std::size_t allocationsSoFar();

} // namespace waywright
