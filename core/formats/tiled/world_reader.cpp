#include "registry.h"
#include "tiled/tilesets.h"

#include <waywright/base/text.h>
#include <waywright/formats/files.h>
#include <waywright/formats/refusal.h>
#include <waywright/map/limits.h>

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

namespace waywright::formats {
namespace {

struct WorldMap {
    std::filesystem::path file;
    Vec2 corner; ///< In pixels.
};

/// Adds the maps in the world's folder whose names match a pattern. Its two groups give a map's x and y.
void addMatches(const TiledNode& pattern, std::vector<WorldMap>& maps) {
    const std::string text = pattern.text("regexp");
    int failure = 0;
    PCRE2_SIZE offset = 0;
    const std::unique_ptr<pcre2_code, decltype(&pcre2_code_free)> code(
        pcre2_compile(reinterpret_cast<PCRE2_SPTR>(text.data()), text.size(), 0, &failure, &offset, nullptr),
        pcre2_code_free);
    std::uint32_t groups = 0;
    if (!code || pcre2_pattern_info(code.get(), PCRE2_INFO_CAPTURECOUNT, &groups) != 0 || groups != 2)
        pattern.refuse(excerpt(text) + " must be a regular expression with two groups, for x and y");
    const std::unique_ptr<pcre2_match_data, decltype(&pcre2_match_data_free)> match(pcre2_match_data_create(3, nullptr),
                                                                                    pcre2_match_data_free);
    const Vec2 multiplier = pattern.pair("multiplierX", "multiplierY", {1, 1});
    std::set<std::filesystem::path> files;
    std::error_code unreadable;
    for (std::filesystem::directory_iterator entry(foldersAbove(pattern.file().path()).front(), unreadable), end;
         entry != end; entry.increment(unreadable))
        files.insert(entry->path());
    for (const std::filesystem::path& file : files) {
        const std::string name = file.filename().string();
        const int found =
            pcre2_match(code.get(), reinterpret_cast<PCRE2_SPTR>(name.data()), name.size(), 0, 0, match.get(), nullptr);
        if (found < PCRE2_ERROR_NOMATCH)
            pattern.refuse(excerpt(text) + " takes past the limit of steps to match " + excerpt(name));
        const std::string extension = extensionOf(file);
        if (found != 3 || (extension != ".tmx" && extension != ".tmj" && extension != ".json"))
            continue;
        const auto numberIn = [&](std::size_t group) {
            const PCRE2_SIZE* const ends = pcre2_get_ovector_pointer(match.get()) + 2 * group;
            return ends[0] == PCRE2_UNSET ? 0 : toNumber(name.substr(ends[0], ends[1] - ends[0])).value_or(0);
        };
        maps.push_back(
            {file, Vec2{numberIn(1) * multiplier.x, numberIn(2) * multiplier.y} + pattern.pair("offsetX", "offsetY")});
    }
}

std::vector<WorldMap> mapsOf(const TiledNode& world) {
    if (!world.json() || !world.json()->is(JsonType::Object))
        refuse({}, "this is not a Tiled world");
    std::vector<WorldMap> maps;
    for (const TiledNode& map : world.children("", "maps"))
        maps.push_back({linkedPath(world.file().path(), map.text("fileName")), map.pair("x", "y")});
    for (const TiledNode& pattern : world.children("", "patterns")) {
        addMatches(pattern, maps);
        if (maps.size() > limits::surfaces)
            break;
    }
    if (maps.size() > limits::surfaces)
        refuse({}, "the world is past the limit of " + std::to_string(limits::surfaces) + " maps");
    if (maps.empty())
        refuse({}, "the world is empty: it names no map, and no file matches its patterns");
    return maps;
}

} // namespace

void readTiledWorld(const Source& source, ParsedSource& parsed) {
    const TiledFile world(source.file, orThrow(readTextFile(source.file)), "");
    TiledLibrary library(source.file, parsed);
    std::string orientation;
    for (const WorldMap& map : mapsOf(world.root())) {
        const std::string name = parsed.levels.emplace_back(map.file.stem().string());
        if (!source.level.empty() && source.level != name)
            continue;
        orThrow(catchRefusal<void>(map.file, [&]() -> Result<> {
            const TiledFile file(map.file, orThrow(parsed.readLinked(map.file)), "map");
            const TileGrid grid(file.root());
            if (!parsed.grid) {
                parsed.grid = grid.sourceGrid();
                orientation = grid.orientation;
                // The cells are aligned with the first map, wherever it lies.
                if (orientation == "isometric")
                    parsed.grid->toScreen.origin += map.corner;
            }
            if (grid.orientation != orientation)
                refuse({}, "the map is " + grid.orientation + ", but the world's first is " + orientation +
                               "; import one at a time (--level)");
            readTiledMap(file, library, map.corner, name + "-");
            return {};
        }));
    }
    if (parsed.rooms.empty())
        refuse({}, "the world has no map called " + inQuotes(source.level));
}

} // namespace waywright::formats
