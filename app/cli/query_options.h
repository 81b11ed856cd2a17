#pragma once

#include "command.h"

#include <waywright/nav/path.h>

namespace waywright::cli {

void addPlaceOption(Command command, const std::string& name, std::optional<Place>& target, const std::string& help);
/// Adds --agent, --radius and --time.
void addTravellerOptions(Command command, Traveller& who, double& time);

} // namespace waywright::cli
