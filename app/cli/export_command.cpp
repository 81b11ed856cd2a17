#include <waywright/exports/export.h>
#include <waywright/formats/files.h>

#include "commands.h"
#include "console.h"
#include "exchange_options.h"

namespace waywright::cli {
namespace {

struct ExportOptions {
    std::string map;
    ExportTarget target;
};

Result<> exportAgain(const Map& map, const ExportOptions& options) {
    if (options.target != ExportTarget{})
        return Error{options.map, {}, "these options are for the file that --to names"};
    if (map.exports.empty())
        return Error{options.map, {}, "the map has no exports yet; add one with --to"};
    for (const ExportTarget& target : map.exports) {
        if (Result<> done = runExport(map, target); !done)
            return done;
        print(target.file);
    }
    return {};
}

Result<> exportAndRemember(Map map, const ExportOptions& options) {
    if (extensionOf(options.map) != ".wwmap")
        return Error{options.map, {}, "only a .wwmap file remembers its exports; use `waywright convert`"};
    if (Result<> done = runExport(map, options.target); !done)
        return done;
    rememberExport(map, options.target);
    return storeMap(map, options.map);
}

} // namespace

void addExportCommand(Command program) {
    const auto options = std::make_shared<ExportOptions>();
    const Command command =
        program.add("export", "Write the exports that a map remembers, or add one",
                    listExportFormats() + "\nExamples:\n"
                                          "  waywright export town.wwmap --to game/town.wwnav --on-save\n"
                                          "  waywright export town.wwmap");
    command.argument("MAP", options->map, "The map");
    command.option("--to", "FILE", options->target.file, "Export to this file, and remember it in the map");
    addExportOptions(command, options->target);
    command.flag("--on-save", options->target.onSave, "Have the editor export it again at each save");
    command.onRun([options]() -> Result<> {
        const auto map = openMap(options->map);
        if (!map)
            return map.error();
        return options->target.file.empty() ? exportAgain(*map, *options) : exportAndRemember(*map, *options);
    });
}

} // namespace waywright::cli
