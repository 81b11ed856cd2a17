#pragma once

#include "edits/basics.h"

namespace waywright::editor {

/// New ids, by the old.
using Renames = std::map<std::string, std::string>;

/// Gives a thing another id, in all that refers to it too. The result is not checked.
Map renameThing(Map map, const Ref& thing, const std::string& id);
/// The same for several at once, of those that share one space of ids. The map's sources are left alone.
Map renameThings(Map map, const Renames& renames);

/// Deletes the things, with all that their surfaces carry and every reference to them. The world stays, and so do
/// checks, which then fail.
Map deleteThings(const Map& map, const Refs& things);

/// Drops goals, stops, leaders, types, locks and backgrounds that name what the map lacks.
void dropDanglingReferences(Map& map);

/// Calls `visit(id)` for each thing that a check names. Some may be empty.
template <class AnyCheck, class Visit>
void forEachIdIn(AnyCheck& check, Visit visit) {
    for (auto* id : {&check.portal, &check.agent, &check.from.surface, &check.to.surface})
        visit(*id);
    for (auto& id : check.lock)
        visit(id);
}

} // namespace waywright::editor
