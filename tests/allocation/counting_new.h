#pragma once

#include <cstddef>

namespace waywright {

/// Calls of operator new on this thread.
std::size_t allocationsSoFar();
/// Calls of operator new on this thread, less those of operator delete.
std::ptrdiff_t blocksHeld();

} // namespace waywright
