#include "query_options.h"

#include <waywright/formats/path_json.h>

namespace waywright::cli {

void addPlaceOption(Command command, const std::string& name, std::optional<Place>& target, const std::string& help) {
    const auto read = [&target](const std::string& text) -> Result<> {
        const auto place = parsePlace(text);
        if (!place)
            return place.error();
        target = *place;
        return {};
    };
    command.parsedOption(name, "PLACE", read, help);
}

void addTravellerOptions(Command command, Traveller& who, double& time) {
    command.option("--agent", "ID", who.agent, "An agent type or an agent (default: the map's first type)");
    command.option("--radius", "R", who.radius, "Overrides the type's radius");
    command.signedOption("--time", "SECONDS", time, "Where moving objects stand (default 0)");
}

} // namespace waywright::cli
