#include "commands.h"

namespace {

void addCommands(waywright::cli::Command program) {
    addInfoCommand(program);
    addConvertCommand(program);
    addPathCommand(program);
    addProbeCommand(program);
    addSimulateCommand(program);
    addCheckCommand(program);
    addObjectCommand(program);
}

} // namespace

int main(int argc, char** argv) {
    return waywright::cli::runProgram(argc, argv, addCommands);
}
