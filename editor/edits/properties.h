#pragma once

#include "edits/basics.h"
#include "edits/game_data.h"

namespace waywright::editor {

/// One row of the Properties panel. All values are text; a flag's value is "yes" or empty.
struct Property {
    enum class Kind { Text, Choice, Flag };

    std::string_view id;
    std::string_view label;
    std::string_view tip;
    Kind kind = Kind::Text;
    std::string_view whenEmpty; ///< What an empty value means, if it is allowed.
    std::vector<std::string> choices;
    std::optional<std::string> value;      ///< Not set if the entities have different values.
    std::vector<std::string> choiceLabels; ///< What the choices are shown as. If empty, they are shown as they are.
};

/// Lists the properties that all the entities have. The name is listed only for a single entity.
std::vector<Property> propertiesOf(const Map& map, const EntityRefs& entities);
/// Sets a property on all the entities, and returns them, renamed if need be, in `made`. The map is not validated.
Result<EditResult> setProperty(const draw::PosedMap& posedMap, const EntityRefs& entities, std::string_view id,
                               const std::string& value);

/// Returns the tags and custom properties of each entity, or the map's own if `entities` is empty.
std::vector<const GameData*> gameDataOf(const Map& map, const EntityRefs& entities);
/// Applies `change` to the same data that gameDataOf() returns. The map is not validated.
Result<Map> changeGameData(Map map, const EntityRefs& entities, const DataChange& change);

} // namespace waywright::editor
