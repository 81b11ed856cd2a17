#pragma once

#include <array>
#include <string_view>

namespace waywright {

/// Which search a path query runs.
enum class PathMode {
    Fast,     ///< Searches the navmesh. It always finds a path if there is one, and the path is near the shortest.
    Shortest, ///< Exact for radius 0 on uniform cost. Otherwise it is the best path found within the budget.
    Grid,     ///< A* between cell centres. Ignores the radius.
    Exists,   ///< Tests reachability only, and returns no points.
};

/// The names that files and the command line use, in the order of the enum.
inline constexpr std::array<std::string_view, 4> pathModeNames{"fast", "shortest", "grid", "exists"};

} // namespace waywright
