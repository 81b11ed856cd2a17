#include "commands.h"
#include "console.h"
#include "exchange_options.h"

namespace waywright::cli {
namespace {

struct LayersOptions {
    std::string file;
    ImportOptions import;
    bool json = false;
};

constexpr std::array<std::string_view, 3> layerKinds{"cells", "shapes", "references"};

std::string_view nameOf(Basis basis) {
    return basisNames.at(static_cast<std::size_t>(basis));
}

std::string textOf(const Outcome& outcome) {
    return (outcome.becomes.empty() ? "left out" : outcome.becomes) +
           (outcome.reason.empty() ? "" : "  [" + std::string(nameOf(outcome.basis)) + ": " + outcome.reason + "]");
}

void printLayers(const ImportedFile& file, const Outcomes& outcomes) {
    for (const std::string& level : file.levels())
        print("level " + level);
    print("fill: " + textOf(outcomes.fill));
    for (std::size_t index = 0; index < file.layers().size(); ++index) {
        const SourceLayer& layer = file.layers()[index];
        print(layer.name + ": " + std::string(layerKinds.at(static_cast<std::size_t>(layer.kind))));
        auto outcome = outcomes.byLayer[index].begin();
        for (const SourceValue& value : layer.values)
            print("  " + value.name +
                  (value.label.empty() || value.name.starts_with(value.label) ? "" : " (" + value.label + ")") + " x " +
                  std::to_string(value.count) + " -> " + textOf(*outcome++));
    }
}

void printLayersAsJson(const ImportedFile& file, const Outcomes& outcomes) {
    JsonWriter json;
    json.beginObject().field("levels", file.levels()).field("fill", outcomes.fill.becomes).key("layers").beginArray();
    for (std::size_t index = 0; index < file.layers().size(); ++index) {
        const SourceLayer& layer = file.layers()[index];
        json.beginObject().field("name", layer.name).field("kind", layerKinds.at(static_cast<std::size_t>(layer.kind)));
        json.key("values").beginArray();
        auto outcome = outcomes.byLayer[index].begin();
        for (const SourceValue& value : layer.values) {
            json.beginObject().field("name", value.name).field("label", value.label).field("count", value.count);
            const auto& [becomes, basis, reason] = *outcome++;
            json.field("becomes", becomes).field("basis", nameOf(basis)).field("reason", reason).end();
        }
        json.end().end();
    }
    print(json.end().end().text());
}

} // namespace

void addLayersCommand(Command program) {
    const auto options = std::make_shared<LayersOptions>();
    const Command command =
        program.add("layers", "List what another tool's file holds, and what an import would make of it",
                    "Examples:\n  waywright layers level.tmx\n  waywright layers world.ldtk --level Cave --json");
    command.argument("FILE", options->file, "A Tiled map or world, an LDtk project, an image or a grid of numbers");
    options->import.addTo(command);
    command.flag("--json", options->json, "Print JSON");
    command.onRun([options]() -> Result<> {
        const Source source = options->import.appliedTo({options->file});
        const auto file = ImportedFile::read(source);
        if (!file)
            return file.error();
        (options->json ? printLayersAsJson : printLayers)(*file, file->outcomes(source));
        return {};
    });
}

} // namespace waywright::cli
