#pragma once

#include <waywright/base/bytes.h>
#include <waywright/map/frame.h>

namespace waywright::detail {

/// Encodes the part of a map that a game needs, and its frame. Checks, sources, exports, backgrounds and unknown fields
/// are left out.
void encodeMap(const Map& map, ByteWriter& out);

/// The caller must still run checkStructure() on the result.
Map decodeMap(ByteReader& in, Frame& frame);

} // namespace waywright::detail
