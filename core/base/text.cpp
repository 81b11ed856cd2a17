#include <waywright/base/text.h>

#include <array>
#include <charconv>

namespace waywright {

std::string inQuotes(std::string_view text) {
    return std::string("\"").append(text).append("\"");
}

void appendNumber(std::string& text, double value, int decimals) {
    std::array<char, 48> buffer{};
    char* const first = buffer.data();
    char* const last = first + buffer.size();
    const auto fixed = std::to_chars(first, last, value, std::chars_format::fixed, decimals);
    if (fixed.ec != std::errc{}) {
        text.append(first, std::to_chars(first, last, value).ptr);
        return;
    }
    std::string_view digits(first, fixed.ptr);
    if (digits.find('.') != std::string_view::npos) {
        digits = digits.substr(0, digits.find_last_not_of('0') + 1);
        if (digits.back() == '.')
            digits.remove_suffix(1);
    }
    text.append(digits == "-0" ? "0" : digits);
}

std::string formatNumber(double value, int decimals) {
    std::string text;
    appendNumber(text, value, decimals);
    return text;
}

} // namespace waywright
