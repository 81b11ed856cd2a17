#pragma once

#include "command.h"

#include <waywright/check/saved_checks.h>
#include <waywright/formats/json_fields.h>
#include <waywright/formats/map_file.h>
#include <waywright/nav/path.h>
#include <waywright/navmesh/world.h>
#include <waywright/replay/timeline.h>

namespace waywright::cli {

/// Writes a line to standard output.
void print(std::string_view line);
/// Writes a line to standard error.
void warn(std::string_view message);
void warnAbout(const std::string& file, const std::vector<std::string>& messages);

std::string describe(Vec2 point);
std::string describe(const Place& place);
Error inFile(const std::string& file, Error error);

/// Prints the error, for a command that chooses its own exit code.
ExitCode reportError(const Error& error);
/// Whether the file's format holds all of a map, as .wwmap does.
bool isLossless(const std::string& file);
/// Loads a map and prints its warnings.
Result<Map> openMap(const std::string& file);
/// Loads a .wwnav file's baked data, or loads and bakes any other map.
Result<World> openWorld(const std::string& file);

struct RecordedRun {
    Timeline timeline;
    bool isCutOff = false;
};

/// Loads a run, prints its warnings, replays it and winds back to `frame`, if one is given.
Result<RecordedRun> openRun(const std::string& file, std::optional<int> frame);

/// Adds --force, which turns off the write guard's checks.
void addForceFlag(const Command& command, bool& isForced);
/// Saves a map and prints the notes on what its format could not hold.
Result<> storeMap(const Map& map, const std::string& file, const WriteGuard& guard);
/// Saves a map over the .wwmap file that it was read from.
Result<> updateMap(const Map& map, const std::string& file);

void addPlaceOption(Command command, const std::string& name, std::optional<Place>& target, const std::string& help);
/// Adds an option that may be repeated. `parse` reads each value, and `take` receives it.
template <class Parse, class Take>
void addListOption(Command command, const std::string& name, const std::string& valueName, Parse parse, Take take,
                   const std::string& help) {
    const auto read = [parse, take](const std::string& text) -> Result<> {
        const auto value = parse(text);
        if (!value)
            return value.error();
        take(*value);
        return {};
    };
    command.repeatedOption(name, valueName, read, help);
}
/// Adds --agent, --radius, --cost, --exclude and --time.
void addTravellerOptions(Command command, Traveller& who, double& time);

/// Adds the verdict's fields to the JSON object that is being written.
JsonWriter& writeVerdict(JsonWriter& json, const Verdict& verdict);

} // namespace waywright::cli
