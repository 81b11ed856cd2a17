#include "commands.h"

int main(int argc, char** argv) {
    using namespace waywright::cli;
    return runProgram(argc, argv, [](Command program) {
        for (const auto add : {addInfoCommand, addConvertCommand, addLayersCommand, addImportCommand, addExportCommand,
                               addPathCommands, addProbeCommand, addSimulateCommand, addReplayCommand, addCheckCommand,
                               addDiffCommand, addRenderCommand, addObjectCommand})
            add(program);
    });
}
