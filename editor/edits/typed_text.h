#pragma once

#include <waywright/base/result.h>

#include <span>
#include <vector>

namespace waywright::editor {

/// Removes leading and trailing spaces and tabs.
std::string_view trimmed(std::string_view text);
/// Parses a number with a decimal point or a decimal comma. Blank text gives an empty optional.
Result<std::optional<double>> readOptionalNumber(std::string text);
Result<double> readNumber(const std::string& text);
/// Splits text at commas, trims each name and drops the empty ones.
std::vector<std::string> readNames(std::string_view text);
std::string listOfNames(std::span<const std::string> names);
/// Formats a number with up to four decimals. An empty optional gives an empty string.
std::string numberText(std::optional<double> value);

} // namespace waywright::editor
