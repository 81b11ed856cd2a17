#include "edits/typed_text.h"

#include <waywright/base/text.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace waywright::editor {

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    return text.substr(0, text.find_last_not_of(" \t") + 1);
}

Result<std::optional<double>> readOptionalNumber(std::string text) {
    const Error refusal{{}, {}, inQuotes(text) + " is not a number"};
    std::ranges::replace(text, ',', '.');
    const std::string_view digits = trimmed(text);
    if (digits.empty())
        return std::optional<double>();
    double value = 0;
    const auto [end, fault] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (fault != std::errc() || end != digits.data() + digits.size() || !std::isfinite(value))
        return refusal;
    return std::optional(value);
}

Result<double> readNumber(const std::string& text) {
    const auto number = readOptionalNumber(text);
    if (!number)
        return number.error();
    if (!*number)
        return Error{{}, {}, "it needs a number"};
    return **number;
}

std::vector<std::string> readNames(std::string_view text) {
    std::vector<std::string> names;
    for (std::size_t first = 0, comma = 0; first <= text.size(); first = comma + 1) {
        comma = std::min(text.find(',', first), text.size());
        if (const std::string_view name = trimmed(text.substr(first, comma - first)); !name.empty())
            names.emplace_back(name);
    }
    return names;
}

std::string listOfNames(std::span<const std::string> names) {
    std::string text;
    for (const std::string& name : names)
        text += (text.empty() ? "" : ", ") + name;
    return text;
}

std::string numberText(std::optional<double> value) {
    return value ? formatNumber(*value, 4) : std::string();
}

} // namespace waywright::editor
