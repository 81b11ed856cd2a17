#include "fuzz/feed.h"

#include "support/scratch_folder.h"

#include <waywright/bake/bake.h>
#include <waywright/crowd/crowd.h>
#include <waywright/formats/import.h>
#include <waywright/formats/object_file.h>
#include <waywright/map/structure.h>
#include <waywright/nav/navigator.h>
#include <waywright/navmesh/nav_file.h>
#include <waywright/replay/recording.h>
#include <waywright/runtime/game_world.h>

#include <zlib.h>

#include <algorithm>
#include <stdexcept>

namespace waywright::fuzz {
namespace {

void promise(bool isKept, const std::string& what) {
    if (!isKept)
        throw std::logic_error(what);
}

template <class Value>
bool isAccepted(const Result<Value>& outcome) {
    promise(outcome || !outcome.error().cause.empty(), "a refusal gives no cause");
    return static_cast<bool>(outcome);
}

/// Larger maps are as valid, but would slow the search.
bool isSmall(const Map& map) {
    std::size_t size = map.agents.size() + map.portals.size();
    for (const Surface& surface : map.surfaces)
        size += static_cast<std::size_t>(surface.cells.width()) * surface.cells.height() + 20 * surface.shapes.size();
    return size < 3000;
}

void use(const World& world) {
    Navigator navigator;
    Path path;
    const Surface& ground = world.map().world();
    const Vec2 size = ground.gridBounds().size();
    for (const PathMode mode : {PathMode::Fast, PathMode::Shortest, PathMode::Grid})
        isAccepted(navigator.findPath(world,
                                      {.from = {ground.id, size * 0.1},
                                       .to = {ground.id, size * 0.9},
                                       .mode = mode,
                                       .snap = size.x / 4,
                                       .budget = 200},
                                      path));
    if (Result<Crowd> crowd = Crowd::create(world); isAccepted(crowd))
        for (int step = 0; step < 3; ++step)
            crowd->step();
}

void use(const Map& map) {
    promise(static_cast<bool>(checkStructure(map)), "a broken map was accepted");
    if (!isSmall(map))
        return;
    const std::string text = mapText(map);
    const Result<LoadedMap> reread = parseMap(text);
    promise(static_cast<bool>(reread), reread ? "" : "a saved map does not open: " + reread.error().message());
    promise(mapText(reread->map) == text, "a saved map opens as another");
    use(bake(map));
}

std::string withValidChunkCrcs(std::string png) {
    const auto* bytes = reinterpret_cast<const Bytef*>(png.data());
    for (std::size_t at = 8; at + 12 <= png.size();) {
        std::size_t length = 0;
        for (std::size_t index = 0; index < 4; ++index)
            length = length << 8U | bytes[at + index];
        if (length > png.size() - at - 12)
            break;
        const uLong sum = crc32_z(0, bytes + at + 4, length + 4);
        at += length + 12;
        for (std::size_t index = 0; index < 4; ++index)
            png[at - 1 - index] = static_cast<char>(sum >> 8 * index);
    }
    return png;
}

bool feedNavFile(std::string_view bytes) {
    const std::size_t headerSize = detail::withNavHeader({}).size();
    isAccepted(GameWorld::fromBytes(bytes.substr(0, headerSize)));
    const Result<GameWorld> loaded =
        GameWorld::fromBytes(detail::withNavHeader(bytes.substr(std::min(headerSize, bytes.size()))));
    if (isAccepted(loaded) && isSmall(loaded->snapshot().map()))
        use(loaded->snapshot());
    return static_cast<bool>(loaded);
}

/// Holds the files that samples name.
const ScratchFolder& workFolder() {
    static const ScratchFolder folder;
    [[maybe_unused]] static const bool isFilled = [] {
        std::filesystem::copy(WAYWRIGHT_SOURCE_DIR "/tests/fuzz/samples/yard.map", folder.path());
        std::filesystem::copy(WAYWRIGHT_SOURCE_DIR "/tests/exchange/samples/t.png", folder.path());
        std::filesystem::copy(WAYWRIGHT_SOURCE_DIR "/tests/exchange/samples/csv.tmx", folder.path());
        return true;
    }();
    return folder;
}

bool feedRules(std::string_view bytes) {
    const ScratchFolder project;
    project.write("waywright.wwrules", bytes);
    std::filesystem::copy(workFolder() / "csv.tmx", project.path());
    const Result<LoadedMap> loaded = loadMap(project / "csv.tmx");
    if (isAccepted(loaded))
        use(loaded->map);
    return static_cast<bool>(loaded);
}

} // namespace

bool feed(std::string_view extension, std::string_view bytes) {
    if (extension == ".wwnav")
        return feedNavFile(bytes);
    if (extension == ".wwsave")
        return feedSavedGame(bytes);
    if (extension == ".edits")
        return feedSavedEdits(bytes);
    if (extension == ".tape")
        return feedEditTape(bytes);
    if (extension == ".wwrules")
        return feedRules(bytes);
    const auto file =
        workFolder().write("input" + std::string(extension),
                           extension == ".png" ? withValidChunkCrcs(std::string(bytes)) : std::string(bytes));
    if (extension == objectExtension)
        return isAccepted(loadObject(file));
    if (extension == recordingExtension) {
        const Result<LoadedRecording> loaded = loadRecording(file);
        if (isAccepted(loaded))
            use(loaded->recording.lastMap());
        return static_cast<bool>(loaded);
    }
    if (extension == ".png")
        isAccepted(ImportedFile::read({.file = file, .height = 5}));
    const Result<LoadedMap> loaded = loadMap(file);
    if (isAccepted(loaded))
        use(loaded->map);
    return static_cast<bool>(loaded);
}

std::vector<std::filesystem::path> samplesOf(std::string_view extension) {
    std::vector<std::filesystem::path> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(WAYWRIGHT_SOURCE_DIR "/tests"))
        // The golden run's town is too large to load many times.
        if (entry.path().extension() == extension && entry.path().parent_path().filename() != "ports")
            files.push_back(entry.path());
    std::sort(files.begin(), files.end());
    return files;
}

} // namespace waywright::fuzz
