#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace waywright::formats {

/// Warnings or remarks for the user.
using Notes = std::vector<std::string>;

/// A line of a file. Lines are numbered from 1.
struct Line {
    std::size_t number = 0;
    std::string_view text;
};

/// Returns the lines that hold more than white space.
std::vector<Line> nonBlankLines(std::string_view text);
/// Whether a line starts with "//" or "# ", or is a Markdown fence. A spreadsheet's "#N/A" is no comment.
bool isComment(std::string_view line);
std::string atLine(std::size_t line);
std::string atColumn(std::size_t line, std::size_t column);
/// Quotes up to 40 characters of a file for a message. Control characters and stray bytes are shown as numbers.
std::string excerpt(std::string_view text);

std::string_view trimmed(std::string_view text, std::string_view junk = " \t\n");
std::string lowerCase(std::string_view text);
inline constexpr std::string_view notUtf8 = "the text is not UTF-8; save the file as UTF-8";
bool isUtf8(std::string_view text);
/// Refuses one or more lines that are not valid UTF-8, naming the line and column of the first bad byte.
void requireUtf8(const Line& lines);
/// Removes the first UTF-8 character from the text and returns it. A stray byte counts as one character.
std::string_view takeCharacter(std::string_view& text);
std::size_t countCharacters(std::string_view text);
/// Replaces no-break spaces with plain ones, and removes the zero-width characters that pasting leaves behind.
std::string withPlainSpaces(std::string_view text);

/// Splits at the first of `separators` that the line holds, or else at runs of white space. Trims spaces and quotes
/// from each field, and leaves out empty fields at the end.
std::vector<std::string_view> splitFields(std::string_view line, std::string_view separators);
/// Parses a finite number, which may have a decimal point or a decimal comma.
std::optional<double> toNumber(std::string_view text);
std::optional<std::int64_t> toWholeNumber(std::string_view text);

} // namespace waywright::formats
