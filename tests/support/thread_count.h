#pragma once

#include <filesystem>

namespace waywright {

/// How many threads this process has now.
inline std::ptrdiff_t threadCount() {
    return std::distance(std::filesystem::directory_iterator("/proc/self/task"), {});
}

} // namespace waywright
