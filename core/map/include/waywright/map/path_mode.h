#pragma once

#include <array>
#include <string_view>

namespace waywright {

enum class PathMode {
    Fast,     ///< Always finds a path if there is one; near shortest.
    Shortest, ///< Exact at radius 0 on even cost; otherwise the best found within the budget.
    Grid,     ///< A* between cell centres. Ignores the radius.
    Exists,   ///< The status alone.
};

/// The names that files and the command line use, in the order of the enum.
inline constexpr std::array<std::string_view, 4> pathModeNames{"fast", "shortest", "grid", "exists"};

} // namespace waywright
