#include <waywright/formats/files.h>
#include <waywright/formats/json_writer.h>
#include <waywright/formats/map_file.h>
#include <waywright/replay/recording.h>

#include <algorithm>
#include <cinttypes>
#include <cstdio>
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

std::string hexOf(std::uint64_t hash) {
    std::array<char, 17> digits{};
    std::snprintf(digits.data(), digits.size(), "%016" PRIx64, hash);
    return digits.data();
}

void appendLine(std::string& file, const JsonWriter& json) {
    file.append(json.text()) += '\n';
}

JsonWriter headerOf(const CrowdSettings& settings, const std::vector<std::string>& map) {
    JsonWriter json(JsonWriter::Charset::Ascii);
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
    JsonWriter json(JsonWriter::Charset::Ascii);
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
            file, JsonWriter().beginObject().field("frame", frame).field("hash", hexOf(recording.hashes[frame])).end());
        for (; edit != recording.edits.end() && edit->frame == frame; ++edit)
            appendLine(file, lineOf(*edit, *std::exchange(map, &edit->map), lines));
    }
    appendLine(file, JsonWriter().beginObject().field("frames", recording.hashes.size()).end());
    return guard.write({path, OutputKind::Run}, std::move(file));
}

} // namespace waywright
