#include "commands.h"
#include "console.h"

namespace waywright::cli {
namespace {

struct ConvertOptions {
    std::string in;
    std::string out;
};

std::string convertExamples() {
    std::string text = "Formats, by extension:\n";
    for (const FileFormat& format : mapFormats()) {
        text += "  " + format.name + ":";
        for (const std::string& extension : format.extensions)
            text += " " + extension;
        text += "\n";
    }
    return text + "\nExamples:\n"
                  "  waywright convert arena.map arena.wwmap\n"
                  "  waywright convert town.wwmap town.txt";
}

} // namespace

void addConvertCommand(Command program) {
    const auto options = std::make_shared<ConvertOptions>();
    const Command command = program.add("convert", "Write a map in another format", convertExamples());
    command.argument("IN", options->in, "The map to read");
    command.argument("OUT", options->out, "The file to write; notes say what its format leaves out");
    command.onRun([options]() -> Result<> {
        const auto map = openMap(options->in);
        return map ? storeMap(*map, options->out) : map.error();
    });
}

} // namespace waywright::cli
