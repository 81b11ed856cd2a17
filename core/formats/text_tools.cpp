#include <waywright/base/text.h>
#include <waywright/formats/refusal.h>
#include <waywright/formats/text_tools.h>

#include <glib.h>

#include <algorithm>
#include <cassert>
#include <charconv>
#include <cmath>

namespace waywright::formats {
namespace {

std::string_view takeUntil(std::string_view& text, std::size_t separatorAt) {
    const std::string_view part = text.substr(0, separatorAt);
    text.remove_prefix(std::min(text.size(), part.size() + 1));
    return part;
}

} // namespace

std::vector<Line> nonBlankLines(std::string_view text) {
    std::vector<Line> lines;
    for (std::size_t number = 1; !text.empty(); ++number)
        if (const std::string_view line = takeUntil(text, text.find('\n')); !trimmed(line).empty())
            lines.push_back({number, line});
    return lines;
}

bool isComment(std::string_view line) {
    const std::string_view text = trimmed(line);
    const bool isRemark = text.starts_with("# ") && text.find_first_not_of("#01., ;\t") != std::string_view::npos;
    return isRemark || text.starts_with("//") || text.starts_with("```");
}

std::string atLine(std::size_t line) {
    return "line " + std::to_string(line);
}

std::string atColumn(std::size_t line, std::size_t column) {
    return atLine(line) + ", column " + std::to_string(column);
}

std::string excerpt(std::string_view text) {
    std::string shown;
    for (int count = 0; count < 40 && !text.empty(); ++count) {
        const std::string_view character = takeCharacter(text);
        const auto code = static_cast<unsigned char>(character.front());
        shown += code < 0x20 || !isUtf8(character) ? "<" + std::to_string(code) + ">" : std::string(character);
    }
    return inQuotes(text.empty() ? shown : shown + "...");
}

std::string_view trimmed(std::string_view text, std::string_view junk) {
    const std::size_t first = text.find_first_not_of(junk);
    return first == std::string_view::npos ? text.substr(0, 0)
                                           : text.substr(first, text.find_last_not_of(junk) + 1 - first);
}

std::string lowerCase(std::string_view text) {
    std::string lower(text);
    std::ranges::transform(lower, lower.begin(), g_ascii_tolower);
    return lower;
}

bool isUtf8(std::string_view text) {
    return g_utf8_validate_len(text.data(), text.size(), nullptr) != 0;
}

void requireUtf8(const Line& lines) {
    const char* bad = nullptr;
    if (g_utf8_validate_len(lines.text.data(), lines.text.size(), &bad) != 0)
        return;
    const std::string_view before = lines.text.substr(0, bad - lines.text.data());
    refuse(atColumn(lines.number + std::ranges::count(before, '\n'),
                    countCharacters(before.substr(before.rfind('\n') + 1)) + 1),
           std::string(notUtf8));
}

std::string_view takeCharacter(std::string_view& text) {
    assert(!text.empty());
    const auto lead = static_cast<unsigned char>(text.front());
    std::string_view character = text.substr(0, lead < 0x80 ? 1 : g_utf8_skip[lead]);
    if (character.size() > 1 && !isUtf8(character))
        character = text.substr(0, 1);
    text.remove_prefix(character.size());
    return character;
}

std::size_t countCharacters(std::string_view text) {
    std::size_t count = 0;
    for (; !text.empty(); ++count)
        takeCharacter(text);
    return count;
}

std::string withPlainSpaces(std::string_view text) {
    std::string plain;
    plain.reserve(text.size());
    while (!text.empty()) {
        const std::string_view character = takeCharacter(text);
        if (character == "\u00a0" || character == "\u202f")
            plain += ' ';
        else if (character != "\u200b" && character != "\ufeff")
            plain += character;
    }
    return plain;
}

std::vector<std::string_view> splitFields(std::string_view line, std::string_view separators) {
    const std::size_t chosen = separators.find_first_of(line);
    std::vector<std::string_view> fields;
    while (!line.empty()) {
        std::size_t end = 0;
        if (chosen == std::string_view::npos) {
            line = trimmed(line);
            end = line.find_first_of(" \t");
        } else {
            end = line.find(separators[chosen]);
        }
        fields.push_back(trimmed(takeUntil(line, end), " \t\"'"));
    }
    while (!fields.empty() && fields.back().empty())
        fields.pop_back();
    return fields;
}

std::optional<double> toNumber(std::string_view text) {
    std::string digits(text.starts_with('+') ? text.substr(1) : text);
    if (constexpr std::string_view typesetMinus = "\u2212"; digits.starts_with(typesetMinus))
        digits.replace(0, typesetMinus.size(), "-");
    std::ranges::replace(digits, ',', '.');
    double value = 0;
    const auto [end, failure] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (failure != std::errc{} || end != digits.data() + digits.size() || !std::isfinite(value))
        return std::nullopt;
    return value;
}

std::optional<std::int64_t> toWholeNumber(std::string_view text) {
    // "1,000" and "1.000" mean a thousand in some countries and one in others.
    if (text.size() > 4 && text.find_first_of(".,") == text.size() - 4)
        return std::nullopt;
    const auto value = toNumber(text);
    if (!value || *value != std::floor(*value) || std::abs(*value) > 0x1p53)
        return std::nullopt;
    return static_cast<std::int64_t>(*value);
}

} // namespace waywright::formats
