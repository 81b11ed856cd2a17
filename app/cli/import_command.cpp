#include <waywright/formats/files.h>

#include "commands.h"
#include "console.h"
#include "exchange_options.h"

namespace waywright::cli {
namespace {

struct ReimportOptions {
    std::string map;
    std::string from;
    ImportOptions import;
};

Result<Map> updated(const Map& map, const ReimportOptions& options) {
    if (options.from.empty() && !options.import.areGiven()) {
        const auto loaded = importAgain(map);
        if (!loaded)
            return loaded.error().file.empty() ? inFile(options.map, loaded.error()) : loaded.error();
        warnAbout(options.map, loaded->warnings);
        return loaded->map;
    }
    Source source;
    for (const Source& known : map.sources)
        if (known.height.has_value() == options.import.given.height.has_value() &&
            (options.from.empty() || isSameSource(known.file, options.from)))
            source = known;
    if (!options.from.empty())
        source.file = options.from;
    if (source.file.empty())
        return Error{options.map, {}, "the map remembers no such source; name one with --from"};
    return runImport(options.import.over(source), &map);
}

} // namespace

void addImportCommand(Command program) {
    const auto options = std::make_shared<ReimportOptions>();
    const Command command = program.add("import", "Bring a map up to date with the file that it was imported from",
                                        "Keeps the lots, portals, agents and checks added since.\n\nExamples:\n"
                                        "  waywright import level.wwmap\n"
                                        "  waywright import level.wwmap --value Water=shallow-water\n"
                                        "  waywright import level.wwmap --from hills.png --heights 12");
    command.argument("MAP", options->map, "The .wwmap file to change");
    command.option("--from", "FILE", options->from, "Import this file instead of the remembered one");
    options->import.addTo(command);
    command.onRun([options]() -> Result<> {
        if (extensionOf(options->map) != ".wwmap")
            return Error{options->map, {}, "only a .wwmap file can be imported into; `waywright convert` makes one"};
        const auto map = openMap(options->map);
        const auto changed = map ? updated(*map, *options) : map;
        return changed ? updateMap(*changed, options->map) : changed.error();
    });
}

} // namespace waywright::cli
