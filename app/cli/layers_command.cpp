#include <waywright/formats/json_writer.h>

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

void printLayers(const ImportedFile& file, const Source& source) {
    for (const std::string& level : file.levels())
        print("level " + level);
    print("fill: " + (source.fill.empty() ? file.guessedFill() : source.fill));
    for (const SourceLayer& layer : file.layers()) {
        print(layer.name + ": " + std::string(layerKinds.at(static_cast<std::size_t>(layer.kind))));
        for (const SourceValue& value : layer.values) {
            const std::string& outcome = outcomeOf(source, layer, value);
            print("  " + value.name +
                  (value.label.empty() || value.label == value.name ? "" : " (" + value.label + ")") + " x " +
                  std::to_string(value.count) + " -> " + (outcome.empty() ? "left out" : outcome));
        }
    }
}

void printLayersAsJson(const ImportedFile& file, const Source& source) {
    JsonWriter json;
    json.beginObject()
        .field("levels", file.levels())
        .field("fill", source.fill.empty() ? file.guessedFill() : source.fill)
        .key("layers")
        .beginArray();
    for (const SourceLayer& layer : file.layers()) {
        json.beginObject()
            .field("name", layer.name)
            .field("kind", layerKinds.at(static_cast<std::size_t>(layer.kind)))
            .key("values")
            .beginArray();
        for (const SourceValue& value : layer.values)
            json.beginObject()
                .field("name", value.name)
                .field("label", value.label)
                .field("count", value.count)
                .field("becomes", outcomeOf(source, layer, value))
                .end();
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
    command.argument("FILE", options->file, "A Tiled map, an LDtk project, a PNG or a grid of numbers");
    options->import.addTo(command);
    command.flag("--json", options->json, "Print JSON");
    command.onRun([options]() -> Result<> {
        const Source source = options->import.over({options->file});
        const auto file = ImportedFile::read(source);
        if (!file)
            return file.error();
        (options->json ? printLayersAsJson : printLayers)(*file, source);
        return {};
    });
}

} // namespace waywright::cli
