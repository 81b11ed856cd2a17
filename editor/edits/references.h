#pragma once

#include "edits/basics.h"

namespace waywright::editor {

/// Maps old ids to new ids.
using Renames = std::map<std::string, std::string>;

/// Changes an entity's id and every reference to it. The result is not validated.
Map renameEntity(Map map, const EntityRef& entity, const std::string& id);
/// Renames several entities or agent types at once. It does not handle shapes or update the map's import sources.
Map renameEntities(Map map, const Renames& renames);

/// Deletes the entities, everything on the deleted surfaces, and all references to them. The world is never deleted.
/// Checks are kept, and fail if they refer to something deleted.
Map deleteEntities(const Map& map, const EntityRefs& entities);

/// Removes the goals, stops, leaders, types, locks and backgrounds that refer to ids that the map lacks.
void dropDanglingReferences(Map& map);

/// Calls `visit(id)` for each id that a check refers to. Some of the ids may be empty.
template <class AnyCheck, class Visit>
void forEachIdIn(AnyCheck& check, Visit visit) {
    for (auto* id : {&check.portal, &check.agent, &check.from.surface, &check.to.surface})
        visit(*id);
    for (auto& id : check.lock)
        visit(id);
}

/// Says in a sentence or two what a deletion removed besides `chosen`, and which checks it broke. It may be empty.
std::string describeSideEffects(const Map& before, const Map& after, const EntityRefs& chosen);

} // namespace waywright::editor
