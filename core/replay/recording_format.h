#pragma once

#include <string_view>

namespace waywright::detail {

inline constexpr std::string_view runFormatName = "waywright-run";
inline constexpr int runFormatVersion = 1;

} // namespace waywright::detail
