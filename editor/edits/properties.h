#pragma once

#include "edits/basics.h"
#include "edits/game_data.h"

namespace waywright::editor {

/// Something that can be typed or picked for a thing. Values are text; a flag's is "yes" or empty.
struct Property {
    enum class Kind { Text, Choice, Flag };

    std::string_view id;
    std::string_view label;
    std::string_view tip;
    Kind kind = Kind::Text;
    std::string_view whenEmpty; ///< What an empty value means, if it is allowed.
    std::vector<std::string> choices;
    std::optional<std::string> value; ///< Nothing if the things differ in it.
};

/// Those that all the things have. A name is only offered for one thing.
std::vector<Property> propertiesOf(const Map& map, const Refs& things);
/// Sets one for all the things, and returns them under the ids that they then have. The map is not checked.
Result<Edited> setProperty(const draw::PosedMap& posedMap, const Refs& things, std::string_view id,
                           const std::string& value);

/// The tags and custom properties of each of the things, or with none the map's own.
std::vector<const GameData*> gameDataOf(const Map& map, const Refs& things);
/// Changes them all. The map is not checked.
Result<Map> changeGameData(Map map, const Refs& things, const DataChange& change);

} // namespace waywright::editor
