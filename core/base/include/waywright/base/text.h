#pragma once

#include <string>
#include <string_view>

namespace waywright {

/// Puts an id, or other text from the user, in double quotes for a message.
std::string inQuotes(std::string_view text);

/// Appends a number with at most `decimals` decimals and no trailing zeros, whatever the locale.
void appendNumber(std::string& text, double value, int decimals = 3);
std::string formatNumber(double value, int decimals = 3);

} // namespace waywright
