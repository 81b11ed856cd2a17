#include "commands.h"
#include "console.h"
#include "exchange_options.h"

#include <waywright/exports/export.h>

namespace waywright::cli {
namespace {

struct ConvertOptions {
    std::string in;
    ImportOptions import;
    ExportTarget out;
    bool force = false;
};

std::string convertExamples() {
    std::string text = "Reads, by extension:";
    for (const FileFormat& format : mapFormats())
        for (const std::string& extension : format.extensions)
            text += " " + extension;
    return text + "\nWrites .wwmap, and these. " + listExportFormats() +
           "\nExamples:\n"
           "  waywright convert arena.map arena.wwmap\n"
           "  waywright convert level.tmx level.wwmap --layer Trees=wall\n"
           "  waywright convert town.wwmap town.wwnav\n"
           "  waywright convert town.wwmap town.tscn --format godot4-2d --agent car --scale 16";
}

/// Checks the output first, since reading the input may take a long time.
Result<> checkBeforeReading(const ConvertOptions& options, const WriteGuard& guard) {
    const std::string& file = options.out.file;
    if (!isLossless(file)) {
        const auto outputs = exportOutputs(Map::blank(1, 1), {file, options.out.format});
        return outputs ? guard.check(*outputs) : outputs.error();
    }
    const std::vector<Objection> objections = guard.objections(mapOutputs(file));
    if (objections.empty() || !isImportable(options.in))
        return guard.check(mapOutputs(file));
    return Error{file,
                 {},
                 objections.front().reason +
                     ". To bring it up to date and keep the work in it, run `waywright import " + file + " --from " +
                     options.in + "`. --force starts it afresh"};
}

Result<> convert(const ConvertOptions& options) {
    const bool isSaved = isLossless(options.out.file);
    if (isSaved && options.out != ExportTarget{options.out.file})
        return Error{options.out.file, {}, "a map file takes no format, agent type or scale"};
    std::error_code missing;
    const bool isInPlace =
        isSaved && isLossless(options.in) && std::filesystem::equivalent(options.in, options.out.file, missing);
    const WriteGuard guard = WriteGuard().force(options.force).protect(options.in);
    if (!isInPlace)
        if (Result<> checked = checkBeforeReading(options, guard); !checked)
            return checked;
    const auto map = options.import.areGiven() ? runImport(options.import.appliedTo({options.in}), options.import)
                                               : openMap(options.in);
    if (!map)
        return map.error();
    if (isInPlace)
        return updateMap(*map, options.out.file);
    return isSaved ? storeMap(*map, options.out.file, guard) : runExport(*map, options.out, guard);
}

} // namespace

void addConvertCommand(Command program) {
    const auto options = std::make_shared<ConvertOptions>();
    const Command command = program.add("convert", "Write a map in another format", convertExamples());
    command.argument("IN", options->in, "The map to read");
    command.argument("OUT", options->out.file, "The file to write; notes say what its format leaves out");
    options->import.addWithActionsTo(command);
    addExportOptions(command, options->out);
    addForceFlag(command, options->force);
    command.onRun([options] { return convert(*options); });
}

} // namespace waywright::cli
