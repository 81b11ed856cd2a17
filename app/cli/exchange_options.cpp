#include "exchange_options.h"

#include "console.h"

#include <waywright/base/text.h>
#include <waywright/exports/export.h>

namespace waywright::cli {
namespace {

/// Parses `[LAYER=]VALUE=TERRAIN` for a value, or `LAYER=TERRAIN` for a whole layer.
Result<> addRule(const std::string& text, bool isOfValue, std::vector<TerrainRule>& rules) {
    const std::size_t last = text.rfind('=');
    if (last == std::string::npos || last == 0)
        return Error{{}, {}, inQuotes(text) + " needs a name, then = and a terrain, or nothing to leave it out"};
    const std::string subject = text.substr(0, last);
    const std::size_t split = isOfValue ? subject.find('=') : subject.size();
    TerrainRule& rule = rules.emplace_back(TerrainRule{.terrain = text.substr(last + 1)});
    if (split != std::string::npos)
        rule.layer = subject.substr(0, split);
    if (isOfValue)
        rule.value = subject.substr(split + 1);
    return {};
}

} // namespace

void ImportOptions::addTo(const Command& command) {
    command.repeatedOption(
        "--layer", "LAYER=TERRAIN", [this](const std::string& text) { return addRule(text, false, given.rules); },
        "Import all of a layer as this terrain, or with none leave it out; may be repeated");
    command.repeatedOption(
        "--value", "[LAYER=]VALUE=TERRAIN",
        [this](const std::string& text) { return addRule(text, true, given.rules); },
        "The same for one tile, number, colour or class; `waywright layers` lists them. Objects may also become "
        "@marker, @door, @agent[:TYPE] or @spawner[:TYPE]");
    command.option("--fill", "TERRAIN", given.fill, "The terrain where no layer has anything");
    command.choice("--zero", zero, {"wall", "open"}, "What 0 means in a grid of numbers");
    command.option("--level", "NAME", given.level,
                   "One level or world of an LDtk project, or one map of a Tiled world");
    command.option("--cell-pixels", "PIXELS", given.cellPixels, "The side of a cell in an image");
    command.option("--heights", "WHITE", given.height, "Read an image as heights, from 0 at black to this at white");
}

void ImportOptions::addWithActionsTo(const Command& command) {
    addTo(command);
    command.flag("--confirm", confirms, "Accept what the import could not tell, so that it is no longer reported");
    command.flag("--project", keepsForProject, "Keep the choices, and what is confirmed, for the project's other maps");
}

Source ImportOptions::appliedTo(Source remembered) const {
    for (const TerrainRule& rule : given.rules) {
        std::erase_if(remembered.rules,
                      [&](const TerrainRule& old) { return old.layer == rule.layer && old.value == rule.value; });
        remembered.rules.push_back(rule);
    }
    if (!given.fill.empty())
        remembered.fill = given.fill;
    if (!given.level.empty())
        remembered.level = given.level;
    if (given.height)
        remembered.height = given.height;
    if (given.cellPixels)
        remembered.cellPixels = given.cellPixels;
    if (!zero.empty())
        remembered.zeroIsOpen = zero == "open";
    return remembered;
}

void reportImport(const std::string& file, const ImportedMap& imported, MergeMode mode) {
    warnAbout(file, imported.warnings);
    for (const std::string& conflict : imported.conflicts)
        warnAbout(file, {"conflict: " + conflict});
    if (!imported.conflicts.empty() && mode != MergeMode::DiscardEdits)
        warnAbout(file, {mode == MergeMode::KeepEdits ? "the map wins each conflict, unless --conflicts source is given"
                                                      : "the source wins each conflict"});
    warnAbout(file, openGuesses(imported.map));
}

Result<Map> runImport(const Source& source, const ImportOptions& options, const Map* into, MergeMode mode) {
    const auto file = ImportedFile::read(source, into ? into->terrains : builtInTerrains());
    if (!file)
        return file.error();
    auto imported = into ? file->into(*into, source, mode) : file->toMap(source);
    if (!imported)
        return imported.error();
    SharedList<Source>& sources = imported->map.sources;
    for (std::size_t index = 0; index < sources.size() && !source.height; ++index) {
        if (options.confirms)
            confirmGuesses(sources.edit(index));
        if (!options.keepsForProject || sources[index].height)
            continue;
        if (const Result<> kept = file->keepForProject(sources[index]); !kept)
            return kept.error();
        warnAbout(source.file, {"kept the choices in " + file->projectFile().string()});
    }
    reportImport(source.file, *imported, mode);
    return imported->map;
}

void addExportOptions(const Command& command, ExportTarget& target) {
    command.option("--format", "ID", target.format, "The export format, where the extension has several");
    command.option("--agent", "TYPE", target.agentType, "The agent type, for a format with one radius");
    command.option("--scale", "UNITS", target.scale,
                   "The engine's units, or pixels, in one of the map's, from the map's own origin. Without it, an "
                   "imported map lands on its source");
}

std::string listExportFormats() {
    std::string text = "Export formats:\n";
    for (const FileFormat& format : exportFormats()) {
        text +=
            "  " + format.id + std::string(11 - std::min<std::size_t>(format.id.size(), 10), ' ') + format.name + ":";
        for (const std::string& extension : format.extensions)
            text += " " + extension;
        text += "\n";
    }
    return text;
}

Result<> runExport(const Map& map, const ExportTarget& target, const WriteGuard& guard) {
    const auto report = exportMap(map, target, nullptr, guard);
    if (!report)
        return report.error();
    std::vector<std::string> lines = report->notes;
    for (const ExportLoss& loss : report->losses)
        lines.push_back(loss.message);
    warnAbout(target.file, lines);
    return {};
}

} // namespace waywright::cli
