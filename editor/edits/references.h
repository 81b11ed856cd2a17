#pragma once

#include "edits/basics.h"

namespace waywright::editor {

/// Gives a thing another id, in all that refers to it too. The result is not checked.
Map renameThing(Map map, const Ref& thing, const std::string& id);

/// Deletes the things, with all that their surfaces carry and every reference to them. The world stays.
Map deleteThings(const Map& map, const Refs& things);

/// Drops goals, stops, leaders, types and locks that name what the map lacks.
void dropDanglingReferences(Map& map);

} // namespace waywright::editor
