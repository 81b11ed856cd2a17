#pragma once

#include <waywright/map/map.h>

#include "bytes.h"

namespace waywright::detail {

/// The part of a map that a game needs: all but its checks, sources, exports and unknown fields.
void encodeMap(const Map& map, ByteWriter& out);

/// The map has yet to pass checkStructure().
Map decodeMap(ByteReader& in);

} // namespace waywright::detail
