#pragma once

#include "import/landmarks.h"
#include "import/merge.h"

namespace waywright::formats {

/// Names what the author added on ground that the source no longer has. Call it before anything moves.
void noteStrandedThings(const Map& map, Vec2 worldCorner, std::span<const RoomMove> moves, Notes& warnings);

/// Before a merge, moves the author's work and the record of the last import to where the source now has their ground.
/// `last` is the merge's own, and `worldCorner` is where the map's world lies in the file.
void followRoomMoves(Merge& merge, LastImport& last, Vec2& worldCorner, std::span<const RoomMove> moves);

} // namespace waywright::formats
