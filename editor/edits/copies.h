#pragma once

#include "edits/basics.h"

namespace waywright::editor {

/// Adds copies of things of one map to another, or to the same, shifted in the world. A surface comes with all that it
/// carries and its portals; the terrains and agent types that the map lacks come too. What stood on a surface that the
/// map lacks goes on its world.
Result<Edited> pasteThings(const draw::Stage& source, const Refs& things, const draw::Stage& target, Vec2 shift);

} // namespace waywright::editor
