#pragma once

#include "edits/basics.h"

namespace waywright::editor {

/// Pastes things that were cut from the map `before` back into that map, as if they had been moved: with all that the
/// cut took along, and every goal, stop, leader, lock and check that named them. `since` holds the map as the cut left
/// it and after each later edit; the last is the target's. `shiftFor` is given the bounds of the things where they
/// were.
Result<Edited> pasteCut(const Map& before, const Refs& things, std::span<const Map> since, const draw::PosedMap& target,
                        const std::function<Vec2(const Box&)>& shiftFor);

} // namespace waywright::editor
