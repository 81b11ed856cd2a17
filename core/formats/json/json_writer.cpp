#include <waywright/formats/json_writer.h>

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <cassert>
#include <charconv>

namespace waywright {
namespace {

/// std::to_chars gives the shortest exact digits. nlohmann/json would write 1 as "1.0", and a float with 17 digits.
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
    assert(!levels_.empty() && !afterKey_);
    const Level level = levels_.back();
    levels_.pop_back();
    if (level.layout == Layout::LineEach && level.hasItems)
        startLine();
    text_ += level.closer;
    return *this;
}

JsonWriter& JsonWriter::key(std::string_view name) {
    assert(!levels_.empty() && levels_.back().closer == '}' && !afterKey_);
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
    // Keys and most values need no escaping, and recordings write millions of them.
    const auto isPlain = [](unsigned char byte) { return byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\'; };
    if (std::ranges::all_of(text, isPlain)) {
        raw("\"").text_.append(text) += '"';
        return *this;
    }
    std::string escaped =
        nlohmann::json(text).dump(-1, ' ', charset_ == Charset::Ascii, nlohmann::json::error_handler_t::replace);
    // Saved files, and the checksums that imports keep in them, spell "\n" and its like as "\u000a".
    for (std::size_t at = escaped.find('\\'); at != std::string::npos; at = escaped.find('\\', at + 2))
        if (const std::size_t index = std::string_view("btnfr").find(escaped[at + 1]); index != std::string_view::npos)
            escaped.replace(at + 1, 1, std::array{"u0008", "u0009", "u000a", "u000c", "u000d"}[index]);
    return raw(escaped);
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
