#include "encoding.h"

#include <waywright/formats/refusal.h>
#include <waywright/formats/text_tools.h>

#include <algorithm>
#include <array>

namespace waywright::formats {
namespace {

void appendUtf8(std::string& text, char32_t code) {
    const unsigned following = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    constexpr std::array<unsigned, 4> leads{0, 0xc0, 0xe0, 0xf0};
    text += static_cast<char>(leads[following] | code >> (6 * following));
    for (unsigned left = following; left > 0; --left)
        text += static_cast<char>(0x80U | (code >> (6 * (left - 1)) & 0x3fU));
}

std::string lineAfter(std::string_view text) {
    return atLine(std::ranges::count(text, '\n') + 1);
}

std::string fromUtf16(std::string_view bytes, bool isBigEndian) {
    const auto unitAt = [&](std::size_t at) -> char32_t {
        const auto byte = [&](bool second) { return static_cast<unsigned char>(bytes[at + (second ? 1 : 0)]); };
        return at + 1 < bytes.size() ? byte(!isBigEndian) * 256 + byte(isBigEndian) : 0xdc00;
    };
    std::string text;
    for (std::size_t at = 0; at < bytes.size(); at += 2) {
        char32_t code = unitAt(at);
        if (code >> 10U == 0x36 && at + 3 < bytes.size() && unitAt(at + 2) >> 10U == 0x37)
            code = 0x10000 + ((code & 0x3ffU) << 10U) + (unitAt(at += 2) & 0x3ffU);
        else if (code >> 11U == 0x1b)
            refuse(lineAfter(text), "the UTF-16 text is damaged or cut short");
        appendUtf8(text, code);
    }
    return text;
}

bool isUtf8(std::string_view bytes) {
    int owed = 0;
    for (const unsigned char byte : bytes) {
        if (((byte & 0xc0U) == 0x80) != (owed > 0) || byte == 0xc0 || byte == 0xc1 || byte > 0xf4)
            return false;
        owed = owed > 0 ? owed - 1 : byte < 0x80 ? 0 : byte < 0xe0 ? 1 : byte < 0xf0 ? 2 : 3;
    }
    return owed == 0;
}

std::string fromWindows1252(std::string_view bytes) {
    constexpr std::u16string_view from0x80 = u"€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";
    static_assert(from0x80.size() == 32);
    std::string text;
    for (const unsigned char byte : bytes)
        appendUtf8(text, byte >= 0x80 && byte < 0xa0 ? from0x80[byte - 0x80] : byte);
    return text;
}

std::string toUtf8(std::string_view bytes) {
    // With no byte order mark, UTF-16 shows in the zero half of its first character.
    const std::size_t firstZero = bytes.find('\0');
    if (bytes.starts_with("\xfe\xff") || firstZero == 0)
        return fromUtf16(bytes, true);
    if (bytes.starts_with("\xff\xfe") || firstZero == 1)
        return fromUtf16(bytes, false);
    if (isUtf8(bytes))
        return std::string(bytes);
    return fromWindows1252(bytes);
}

void unifyLineEnds(std::string& text) {
    std::size_t kept = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] != '\r') {
            text[kept++] = text[at];
            continue;
        }
        // Converting a Windows file a second time leaves "\r\r\n".
        for (const std::string_view rest : {"\r\n", "\n"})
            if (text.compare(at + 1, rest.size(), rest) == 0) {
                at += rest.size();
                break;
            }
        text[kept++] = '\n';
    }
    text.resize(kept);
}

} // namespace

std::string decodeText(std::string_view bytes) {
    if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\x1f\x8b"))
        refuse({}, "this is a compressed file or a workbook; unpack it, or save it as text");
    std::string text = toUtf8(bytes);
    for (constexpr std::string_view byteOrderMark = "\ufeff"; text.starts_with(byteOrderMark);)
        text.erase(0, byteOrderMark.size());
    if (text.ends_with('\x1a')) // The end-of-file mark of DOS tools.
        text.pop_back();
    unifyLineEnds(text);
    if (const std::size_t zero = text.find('\0'); zero != std::string::npos)
        refuse(lineAfter(std::string_view(text).substr(0, zero)), "this is not a text file: it holds a zero byte");
    return text;
}

} // namespace waywright::formats
