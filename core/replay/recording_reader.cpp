#include <waywright/base/text.h>
#include <waywright/formats/files.h>
#include <waywright/formats/json_fields.h>
#include <waywright/formats/map_file.h>
#include <waywright/formats/refusal.h>
#include <waywright/replay/recording.h>

#include <algorithm>
#include <charconv>

namespace waywright {
namespace {

using namespace formats;

std::uint64_t readDigits(const JsonValue& json, int base) {
    const std::string& text = json.string();
    std::uint64_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base);
    if (error != std::errc() || end != text.data() + text.size())
        json.refuseAsNot(base == 16 ? "a string of hexadecimal digits" : "a string of digits");
    return number;
}

/// Shares unchanged grid tiles with the previous map, so that a run with many edits does not hold a full copy for each.
void shareGrids(Map& map, const Map& before) {
    if (map.surfaces == before.surfaces) {
        map.surfaces = before.surfaces;
        return;
    }
    for (std::size_t index = 0; index < std::min(map.surfaces.size(), before.surfaces.size()); ++index) {
        auto cells = before.surfaces[index].cells;
        Surface& surface = map.surfaces.edit(index);
        if (cells.width() != surface.cells.width() || cells.height() != surface.cells.height())
            continue;
        for (int y = 0; y < cells.height(); ++y)
            for (int x = 0; x < cells.width(); ++x)
                cells.set({x, y}, surface.cells.at({x, y}));
        surface.cells = std::move(cells);
        if (surface.heights == before.surfaces[index].heights)
            surface.heights = before.surfaces[index].heights;
    }
}

/// Parses a .wwrun file, which is JSON Lines: a header, then frames and edits, then the count of frames.
class RecordingReader {
public:
    LoadedRecording read(std::string_view text) {
        std::size_t number = 1;
        for (std::size_t at = 0; at < text.size(); ++number) {
            const std::size_t end = std::min(text.find('\n', at), text.size());
            const std::string_view line = text.substr(at, end - at);
            at = end + 1;
            if (line.find_first_not_of(" \t") != std::string_view::npos)
                readLine(line, number, text.find_first_not_of(" \t\n", end) == std::string_view::npos);
        }
        if (recording_.hashes.empty())
            refuse({}, "is cut off before its first frame");
        LoadedRecording loaded{std::move(recording_), !hasEnded_};
        if (loaded.isCutOff)
            loaded.warnings.push_back("the recording is cut off: it opens up to frame " +
                                      std::to_string(loaded.recording.hashes.size() - 1) + ", its last whole one");
        return loaded;
    }

private:
    void readLine(std::string_view line, std::size_t number, bool isLast) {
        std::optional<JsonDocument> document;
        try {
            document.emplace(line, number);
        } catch (const Refusal&) {
            if (!hasBegun_ && line.find(recordingFormatName) == std::string_view::npos)
                refuse("line " + std::to_string(number), "is not a Waywright run");
            if (isLast && !hasEnded_)
                return;
            throw;
        }
        const JsonValue json(*document);
        JsonFields fields(json);
        if (hasEnded_)
            json.refuse("follows the end of the recording");
        if (!std::exchange(hasBegun_, true))
            readHeader(fields);
        else if (const auto frame = fields.find("frame"))
            readFrame(*frame, fields);
        else if (const auto edit = fields.find("edit"))
            readEdit(*edit, fields);
        else if (const JsonValue frames = fields.get("frames"); frames.wholeNumber() != std::ssize(recording_.hashes))
            frames.refuse("does not match the " + std::to_string(recording_.hashes.size()) + " frames above it");
        else
            hasEnded_ = true;
    }

    void readHeader(JsonFields& fields) {
        if (const JsonValue format = fields.get("format"); format.string() != recordingFormatName)
            format.refuse("is not " + inQuotes(recordingFormatName));
        if (const JsonValue version = fields.get("version");
            version.wholeNumber() < 1 || version.wholeNumber() > recordingFormatVersion)
            version.refuse("is " + std::to_string(version.wholeNumber()) +
                           ", and this Waywright reads runs up to version " + std::to_string(recordingFormatVersion));
        CrowdSettings& settings = recording_.settings;
        settings.solver = static_cast<SolverKind>(readChoice(fields.get("solver"), solverNames));
        fields.read("a", settings.a);
        fields.read("b", settings.b);
        fields.read("r", settings.r);
        fields.read("dt", settings.dt);
        const JsonValue moves = fields.get("moves");
        if (moves.wholeNumber() != 4 && moves.wholeNumber() != 8)
            moves.refuseAsNot("4 or 8");
        settings.moves = static_cast<GridMoves>(moves.wholeNumber());
        settings.seed = readDigits(fields.get("seed"), 10);
        const JsonValue map = fields.get("map");
        readValue(map, mapLines_);
        recording_.map = parseLines(map);
    }

    void readFrame(const JsonValue& frame, JsonFields& fields) {
        if (frame.wholeNumber() != std::ssize(recording_.hashes))
            frame.refuse("should be " + std::to_string(recording_.hashes.size()));
        recording_.hashes.push_back(readDigits(fields.get("hash"), 16));
    }

    void readEdit(const JsonValue& frame, JsonFields& fields) {
        RunEdit edit{.frame = frame.wholeNumber(), .map = recording_.lastMap()};
        if (edit.frame < 0 || edit.frame != std::ssize(recording_.hashes) - 1)
            frame.refuse("must name the frame above it");
        const JsonValue fraction = fields.get("fraction");
        edit.fraction = fraction.number();
        const bool sharesFrame = !recording_.edits.empty() && recording_.edits.back().frame == edit.frame;
        if (edit.fraction < (sharesFrame ? recording_.edits.back().fraction : 0) || edit.fraction >= 1)
            fraction.refuse("must be under 1, and no less than 0 or the last edit's of this frame");
        fields.read("locked", edit.locked);
        if (const auto insert = fields.find("insert")) {
            const std::int64_t keep = fields.get("keep").wholeNumber();
            const std::int64_t drop = fields.get("drop").wholeNumber();
            if (keep < 0 || drop < 0 || keep > std::ssize(mapLines_) || drop > std::ssize(mapLines_) - keep)
                frame.refuse("changes lines that the map does not have");
            std::vector<std::string> lines;
            readValue(*insert, lines);
            mapLines_.insert(mapLines_.erase(mapLines_.begin() + keep, mapLines_.begin() + keep + drop), lines.begin(),
                             lines.end());
            edit.map = parseLines(*insert);
            shareGrids(edit.map, recording_.lastMap());
        }
        recording_.edits.push_back(std::move(edit));
    }

    Map parseLines(const JsonValue& source) const {
        std::string text;
        for (const std::string& line : mapLines_)
            text.append(line) += '\n';
        auto parsed = parseMap(text);
        if (!parsed)
            source.refuse("gives a broken map: " + parsed.error().message());
        return std::move(parsed->map);
    }

    Recording recording_;
    std::vector<std::string> mapLines_;
    bool hasBegun_ = false;
    bool hasEnded_ = false;
};

} // namespace

Result<LoadedRecording> loadRecording(const std::filesystem::path& path) {
    return catchRefusal<LoadedRecording>(path, [&] { return RecordingReader().read(orThrow(readTextFile(path))); });
}

} // namespace waywright
