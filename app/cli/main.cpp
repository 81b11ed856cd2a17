#include "commands.h"

int main(int argc, char** argv) {
    using namespace waywright::cli;
    return runProgram(argc, argv, [](Command program) {
        addInfoCommand(program);
        addConvertCommand(program);
        addPathCommand(program);
        addProbeCommand(program);
        addSimulateCommand(program);
        addObjectCommand(program);
    });
}
