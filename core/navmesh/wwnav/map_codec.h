#pragma once

#include <waywright/base/bytes.h>
#include <waywright/map/frame.h>

namespace waywright::detail {

/// Encodes the part of a map that a game needs, and its frame. Checks, sources, exports, backgrounds and unknown fields
/// are left out.
void encodeMap(const Map& map, ByteWriter& out);

/// The caller must still run checkStructure() on the result.
Map decodeMap(ByteReader& in, Frame& frame);

/// Encodes what the edits of a GameWorld have changed in its map.
void encodeMapEdits(const Map& original, const Map& edited, ByteWriter& out);
/// Repeats those changes on the original map. The caller must still check the result.
void decodeMapEdits(Map& map, ByteReader& in);

} // namespace waywright::detail
