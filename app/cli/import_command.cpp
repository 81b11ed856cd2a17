#include "commands.h"
#include "console.h"
#include "exchange_options.h"

namespace waywright::cli {
namespace {

struct ReimportOptions {
    std::string map;
    std::string from;
    ImportOptions import;
    std::string conflicts = "map";
    bool discardsEdits = false;
    bool isDryRun = false;

    MergeMode mode() const {
        return discardsEdits           ? MergeMode::DiscardEdits
               : conflicts == "source" ? MergeMode::PreferSource
                                       : MergeMode::KeepEdits;
    }
};

Result<Map> updated(const Map& map, const ReimportOptions& options) {
    if (options.from.empty() && !options.import.areGiven()) {
        const auto loaded = importAgain(map, options.mode());
        if (!loaded)
            return loaded.error().file.empty() ? inFile(options.map, loaded.error()) : loaded.error();
        reportImport(options.map, *loaded, options.mode());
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
    return runImport(options.import.appliedTo(source), options.import, &map, options.mode());
}

} // namespace

void addImportCommand(Command program) {
    const auto options = std::make_shared<ReimportOptions>();
    const Command command = program.add(
        "import", "Bring a map up to date with the file that it was imported from",
        "Keeps all that was added, painted, changed or deleted since, and lists the conflicts.\n\nExamples:\n"
        "  waywright import level.wwmap\n"
        "  waywright import level.wwmap --value Water=shallow-water\n"
        "  waywright import level.wwmap --from hills.png --heights 12");
    command.argument("MAP", options->map, "The .wwmap file to change");
    command.option("--from", "FILE", options->from, "Import this file instead of the remembered one");
    options->import.addWithActionsTo(command);
    command.choice("--conflicts", options->conflicts, {"map", "source"},
                   "Which wins where both have changed; the map unless told");
    command.flag("--discard-edits", options->discardsEdits, "Undo all painting, and all changes to imported things");
    command.flag("--dry-run", options->isDryRun, "List the conflicts and guesses, and change no file");
    command.onRun([options]() -> Result<> {
        if (!isLossless(options->map))
            return Error{options->map, {}, "only a .wwmap file can be imported into; `waywright convert` makes one"};
        if (options->isDryRun && options->import.keepsForProject)
            return Error{options->map, {}, "--project writes a file, so it cannot be part of a dry run"};
        const auto map = openMap(options->map);
        const auto changed = map ? updated(*map, *options) : map;
        if (!changed)
            return changed.error();
        return options->isDryRun ? Result<>{} : updateMap(*changed, options->map);
    });
}

} // namespace waywright::cli
