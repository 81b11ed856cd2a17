#include <waywright/formats/files.h>
#include <waywright/formats/json_writer.h>
#include <waywright/formats/map_file.h>
#include <waywright/replay/recording.h>

#include <algorithm>
#include <span>
#include <sstream>
#include <utility>

namespace waywright {
namespace {

std::vector<std::string> linesOf(const Map& map) {
    std::vector<std::string> lines;
    std::istringstream text(mapText(map));
    for (std::string line; std::getline(text, line);)
        lines.push_back(line);
    return lines;
}

std::string hexOf(std::uint64_t number, int digits) {
    std::string text(digits, '0');
    for (auto digit = text.rbegin(); digit != text.rend(); ++digit, number >>= 4U)
        *digit = "0123456789abcdef"[number & 15U];
    return text;
}

/// Escapes all non-ASCII text, since a file truncated inside a UTF-8 sequence could be taken for another encoding.
void appendLine(std::string& file, const JsonWriter& json) {
    const std::string& text = json.text();
    for (std::size_t at = 0; at < text.size();) {
        const auto lead = static_cast<unsigned char>(text[at++]);
        if (lead < 0x80) {
            file += static_cast<char>(lead);
            continue;
        }
        const int more = lead >= 0xf0 ? 3 : lead >= 0xe0 ? 2 : 1;
        std::uint32_t letter = lead & (0x3fU >> more);
        for (int count = 0; count < more && at < text.size(); ++count)
            letter = letter << 6U | (static_cast<unsigned char>(text[at++]) & 0x3fU);
        if (letter > 0xffff)
            file += "\\u" + hexOf(0xd7c0 + (letter >> 10U), 4);
        file += "\\u" + hexOf(letter > 0xffff ? 0xdc00 + (letter & 0x3ffU) : letter, 4);
    }
    file += '\n';
}

JsonWriter headerOf(const CrowdSettings& settings, const std::vector<std::string>& map) {
    JsonWriter json;
    json.beginObject().field("format", recordingFormatName).field("version", recordingFormatVersion);
    json.field("solver", nameOf(settings.solver)).field("a", settings.a).field("b", settings.b).field("r", settings.r);
    json.field("moves", static_cast<int>(settings.moves)).field("seed", std::to_string(settings.seed));
    if (settings.dt)
        json.field("dt", *settings.dt);
    json.field("map", map).end();
    return json;
}

/// Encodes an edit as a diff of the map's text, and updates `lines` to the edited map.
JsonWriter lineOf(const RunEdit& edit, const Map& before, std::vector<std::string>& lines) {
    JsonWriter json;
    json.beginObject().field("edit", edit.frame).field("fraction", edit.fraction).field("locked", edit.locked);
    if (edit.map != before) {
        const std::vector<std::string> old = std::exchange(lines, linesOf(edit.map));
        const auto [oldFirst, first] = std::ranges::mismatch(old, lines);
        const auto [oldLast, last] =
            std::mismatch(old.rbegin(), std::reverse_iterator(oldFirst), lines.rbegin(), std::reverse_iterator(first));
        json.field("keep", oldFirst - old.begin())
            .field("drop", oldLast.base() - oldFirst)
            .field("insert", std::span(first, last.base()));
    }
    json.end();
    return json;
}

} // namespace

Result<> saveRecording(const Recording& recording, const std::filesystem::path& path, const WriteGuard& guard) {
    std::string file;
    std::vector<std::string> lines = linesOf(recording.map);
    appendLine(file, headerOf(recording.settings, lines));
    const Map* map = &recording.map;
    auto edit = recording.edits.begin();
    for (std::int64_t frame = 0; frame < std::ssize(recording.hashes); ++frame) {
        appendLine(
            file,
            JsonWriter().beginObject().field("frame", frame).field("hash", hexOf(recording.hashes[frame], 16)).end());
        for (; edit != recording.edits.end() && edit->frame == frame; ++edit)
            appendLine(file, lineOf(*edit, *std::exchange(map, &edit->map), lines));
    }
    appendLine(file, JsonWriter().beginObject().field("frames", recording.hashes.size()).end());
    return guard.write({path, OutputKind::Run}, std::move(file));
}

} // namespace waywright
