#include <waywright/formats/json_writer.h>

#include <array>
#include <charconv>

namespace waywright {
namespace {

template <class Number>
JsonWriter& writeShortest(JsonWriter& json, Number number) {
    if (!std::isfinite(number))
        return json.raw("null");
    if (number == 0)
        return json.raw("0");
    std::array<char, 64> buffer{};
    const bool isPlain = std::abs(number) >= 1e-6 && std::abs(number) < 1e15;
    const auto written = std::to_chars(buffer.data(), buffer.data() + buffer.size(), number,
                                       isPlain ? std::chars_format::fixed : std::chars_format::scientific);
    return json.raw({buffer.data(), written.ptr});
}

} // namespace

JsonWriter& JsonWriter::open(char opener, char closer, Layout layout) {
    separate();
    text_ += opener;
    levels_.push_back({closer, layout});
    return *this;
}

JsonWriter& JsonWriter::end() {
    const Level level = levels_.back();
    levels_.pop_back();
    if (level.layout == Layout::LineEach && level.hasItems)
        startLine();
    text_ += level.closer;
    return *this;
}

JsonWriter& JsonWriter::key(std::string_view name) {
    value(name);
    text_ += ": ";
    afterKey_ = true;
    return *this;
}

JsonWriter& JsonWriter::raw(std::string_view json) {
    separate();
    text_ += json;
    return *this;
}

JsonWriter& JsonWriter::value(std::string_view text) {
    constexpr std::string_view hexDigits = "0123456789abcdef";
    raw("\"");
    for (const char character : text) {
        const auto code = static_cast<unsigned char>(character);
        if (character == '"' || character == '\\')
            text_ += {'\\', character};
        else if (code < 0x20)
            text_ += {'\\', 'u', '0', '0', hexDigits[code / 16], hexDigits[code % 16]};
        else
            text_ += character;
    }
    text_ += '"';
    return *this;
}

JsonWriter& JsonWriter::value(double number) {
    return writeShortest(*this, number);
}

JsonWriter& JsonWriter::value(float number) {
    return writeShortest(*this, number);
}

void JsonWriter::separate() {
    if (afterKey_ || levels_.empty()) {
        afterKey_ = false;
        return;
    }
    Level& level = levels_.back();
    if (level.hasItems)
        text_ += level.layout == Layout::LineEach ? "," : ", ";
    if (level.layout == Layout::LineEach)
        startLine();
    level.hasItems = true;
}

void JsonWriter::startLine() {
    text_ += '\n';
    for (const Level& level : levels_)
        if (level.layout == Layout::LineEach)
            text_ += "  ";
}

} // namespace waywright
