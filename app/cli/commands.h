#pragma once

#include "command.h"

namespace waywright::cli {

void addInfoCommand(Command program);
void addConvertCommand(Command program);
void addLayersCommand(Command program);
void addImportCommand(Command program);
void addExportCommand(Command program);
/// Adds `path`, `reach` and `flee`, which share their options and query files.
void addPathCommands(Command program);
void addProbeCommand(Command program);
void addSimulateCommand(Command program);
void addReplayCommand(Command program);
void addCheckCommand(Command program);
void addDiffCommand(Command program);
void addRenderCommand(Command program);
void addObjectCommand(Command program);

} // namespace waywright::cli
