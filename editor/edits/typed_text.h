#pragma once

#include <waywright/base/result.h>

#include <span>
#include <vector>

namespace waywright::editor {

/// Without the spaces round it.
std::string_view trimmed(std::string_view text);
/// A number as someone types it, with a point or a comma. Nothing for an empty text.
Result<std::optional<double>> readOptionalNumber(std::string text);
Result<double> readNumber(const std::string& text);
/// The names between commas, without the spaces round them.
std::vector<std::string> readNames(std::string_view text);
std::string listOfNames(std::span<const std::string> names);
/// Empty for nothing.
std::string numberText(std::optional<double> value);

} // namespace waywright::editor
