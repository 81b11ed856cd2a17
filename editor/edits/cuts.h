#pragma once

#include "edits/basics.h"

namespace waywright::editor {

/// Pastes entities back into the map that they were cut from, as if they had been moved. This restores all that the cut
/// removed, and every goal, stop, leader, lock and check that referred to them. `before` is the map before the cut.
/// `since` holds the map after the cut and after each later edit, ending with the target's. `shiftFor` gets the
/// entities' original bounds and returns the offset.
Result<EditResult> pasteCut(const Map& before, const EntityRefs& entities, std::span<const Map> since,
                            const draw::PosedMap& target, const std::function<Vec2(const Box&)>& shiftFor);

} // namespace waywright::editor
