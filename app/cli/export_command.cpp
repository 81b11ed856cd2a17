#include "commands.h"
#include "console.h"
#include "exchange_options.h"

#include <waywright/exports/export.h>

namespace waywright::cli {
namespace {

struct ExportOptions {
    std::string map;
    ExportTarget target;
    bool force = false;
};

Result<> exportAgain(const Map& map, const ExportOptions& options) {
    if (options.target != ExportTarget{})
        return Error{options.map, {}, "these options are for the file that --to names"};
    if (map.exports.empty())
        return Error{options.map, {}, "the map has no exports yet; add one with --to"};
    Outputs all;
    for (const ExportTarget& target : map.exports) {
        const auto outputs = exportOutputs(map, target);
        if (!outputs)
            return outputs.error();
        // A TMX and a TMJ of one name share their picture.
        for (const Output& output : *outputs)
            if (output.kind != OutputKind::Tileset || std::ranges::count(all, output.file, &Output::file) == 0)
                all.push_back(output);
    }
    const WriteGuard guard =
        WriteGuard().force(options.force).protect(map).confineTo(options.map, WriteGuard::ExportScope::Project);
    if (Result<> checked = guard.check(all); !checked)
        return checked;
    if (options.force)
        trustExports(options.map, all);
    for (const ExportTarget& target : map.exports) {
        if (Result<> done = runExport(map, target, guard); !done)
            return done;
        print(target.file);
    }
    return {};
}

Result<> exportAndRemember(Map map, ExportOptions options) {
    // With no options, a remembered file is written as it was before.
    const auto remembered = std::ranges::find(
        map.exports, std::filesystem::absolute(options.target.file).lexically_normal().string(), &ExportTarget::file);
    if (const std::string file = options.target.file;
        remembered != map.exports.end() && options.target == ExportTarget{file}) {
        options.target = *remembered;
        options.target.file = file;
    }
    if (!isLossless(options.map))
        return Error{options.map, {}, "only a .wwmap file remembers its exports; use `waywright convert`"};
    const auto outputs = exportOutputs(map, options.target);
    if (!outputs)
        return outputs.error();
    if (Result<> writable = WriteGuard().allow(options.map).check({{options.map}}); !writable)
        return writable;
    if (Result<> done = runExport(map, options.target, WriteGuard().force(options.force).protect(options.map)); !done)
        return done;
    trustExports(options.map, *outputs);
    rememberExport(map, options.target);
    return updateMap(map, options.map);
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
    command.flag("--force", options->force, "Write each export wherever it is, and over whatever is there");
    command.onRun([options]() -> Result<> {
        const auto map = openMap(options->map);
        if (!map)
            return map.error();
        return options->target.file.empty() ? exportAgain(*map, *options) : exportAndRemember(*map, *options);
    });
}

} // namespace waywright::cli
