#include "commands.h"

namespace {

void addCommands(waywright::cli::Command program) {
    addInfoCommand(program);
    addConvertCommand(program);
    addLayersCommand(program);
    addImportCommand(program);
    addExportCommand(program);
    addPathCommand(program);
    addProbeCommand(program);
    addSimulateCommand(program);
    addReplayCommand(program);
    addCheckCommand(program);
    addDiffCommand(program);
    addRenderCommand(program);
    addObjectCommand(program);
}

} // namespace

int main(int argc, char** argv) {
    return waywright::cli::runProgram(argc, argv, addCommands);
}
