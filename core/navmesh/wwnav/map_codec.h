#pragma once

#include <waywright/base/bytes.h>
#include <waywright/map/frame.h>

namespace waywright::detail {

/// The part of a map that a game needs: all but its checks, sources, exports, backgrounds and unknown fields, and
/// the frame that its sources give it.
void encodeMap(const Map& map, ByteWriter& out);

/// The map has yet to pass checkStructure().
Map decodeMap(ByteReader& in, Frame& frame);

} // namespace waywright::detail
