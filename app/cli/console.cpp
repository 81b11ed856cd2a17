#include "console.h"

#include <waywright/bake/bake.h>
#include <waywright/base/text.h>
#include <waywright/formats/path_json.h>
#include <waywright/map/limits.h>
#include <waywright/map/structure.h>
#include <waywright/runtime/game_world.h>

#include <cstdio>

namespace waywright::cli {

void print(std::string_view line) {
    std::fwrite(line.data(), 1, line.size(), stdout);
    std::fputc('\n', stdout);
}

void warn(std::string_view message) {
    std::fprintf(stderr, "waywright: %.*s\n", static_cast<int>(message.size()), message.data());
}

void warnAbout(const std::string& file, const std::vector<std::string>& messages) {
    for (const std::string& message : messages)
        warn(Error{file, {}, message}.message());
}

std::string describe(Vec2 point) {
    return "(" + formatNumber(point.x) + ", " + formatNumber(point.y) + ")";
}

std::string describe(const Place& place) {
    return describe(place.at) + (place.z ? " at height " + formatNumber(*place.z) : "") +
           (place.surface.empty() ? "" : " on " + place.surface);
}

ExitCode reportError(const Error& error) {
    warn(error.message());
    return ExitCode::BadUsageOrInput;
}

bool isLossless(const std::string& file) {
    const FileFormat* format = formatOf(file);
    return format && format->lossless;
}

Result<Map> openMap(const std::string& file) {
    auto loaded = loadMap(file);
    if (!loaded)
        return loaded.error();
    warnAbout(file, loaded->warnings);
    return std::move(loaded->map);
}

Result<World> openWorld(const std::string& file) {
    if (extensionOf(file) == ".wwnav") {
        const auto baked = GameWorld::load(file);
        return baked ? Result<World>(baked->snapshot()) : baked.error();
    }
    const auto map = openMap(file);
    return map ? Result<World>(bake(*map)) : map.error();
}

Result<RecordedRun> openRun(const std::string& file, std::optional<int> frame) {
    const auto loaded = loadRecording(file);
    if (!loaded)
        return loaded.error();
    warnAbout(file, loaded->warnings);
    const auto last = std::ssize(loaded->recording.hashes) - 1;
    if (frame > last)
        return Error{file, "--frame", "the run ends at frame " + std::to_string(last)};
    Progress progress;
    auto timeline = Timeline::replay(loaded->recording, progress);
    if (!timeline)
        return inFile(file, timeline.error());
    if (frame)
        timeline->seek(*frame);
    return RecordedRun{*std::move(timeline), loaded->isCutOff};
}

void addForceFlag(const Command& command, bool& isForced) {
    command.flag("--force", isForced, "Also replace a file that is not an earlier output of the same kind");
}

Result<> storeMap(const Map& map, const std::string& file, const WriteGuard& guard) {
    const auto notes = saveMap(map, file, guard);
    if (!notes)
        return notes.error();
    warnAbout(file, *notes);
    return {};
}

Result<> updateMap(const Map& map, const std::string& file) {
    if (const Result<> valid = checkStructure(map); !valid)
        return inFile(file, valid.error());
    const std::string text = mapText(map, file);
    if (text.size() > limits::fileBytes)
        return Error{file, {}, "the file would be past the size limit, and could not be opened again"};
    return WriteGuard().allow(file).write({file}, text);
}

Error inFile(const std::string& file, Error error) {
    error.file = file;
    return error;
}

void addPlaceOption(Command command, const std::string& name, std::optional<Place>& target, const std::string& help) {
    const auto read = [&target](const std::string& text) -> Result<> {
        const auto place = parsePlace(text);
        if (!place)
            return place.error();
        target = *place;
        return {};
    };
    command.parsedOption(name, "PLACE", read, help);
}

void addTravellerOptions(Command command, Traveller& who, double& time) {
    command.option("--agent", "ID", who.agent, "An agent type or an agent (default: the map's first type)");
    command.option("--radius", "R", who.radius, "Overrides the type's radius");
    const auto add = [&who](const TerrainCost& cost) { addTerrainCost(who, cost); };
    const auto exclusionOf = [](const std::string& terrain) { return Result(TerrainCost{terrain, infinity}); };
    addListOption(command, "--cost", "TERRAIN=COST", parseTerrainCost, add,
                  "Overrides a terrain's cost; may be repeated");
    addListOption(command, "--exclude", "TERRAIN", exclusionOf, add, "Makes a terrain a wall; may be repeated");
    command.signedOption("--time", "SECONDS", time, "Where moving objects stand (default 0)");
}

JsonWriter& writeVerdict(JsonWriter& json, const Verdict& verdict) {
    json.field("kind", checkKindNames.at(static_cast<std::size_t>(verdict.check.kind)))
        .field("passed", verdict.passed)
        .field("finding", verdict.finding);
    formats::writeIfSet(json, "seconds", verdict.arrivalSeconds);
    if (!verdict.check.isOfPath())
        return json;
    json.field("status", nameOf(verdict.path.status))
        .field("cost", verdict.path.cost)
        .field("length", verdict.path.length)
        .key("portals")
        .beginArray();
    for (const Leg& leg : verdict.path.legs)
        if (!leg.portal.empty())
            json.value(leg.portal);
    return json.end();
}

} // namespace waywright::cli
