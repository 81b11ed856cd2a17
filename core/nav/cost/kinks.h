#pragma once

#include "route/party.h"

namespace waywright::detail {

/// Takes out each corner of a path over uneven ground whose neighbours are cheaper to join in a straight line. The
/// wavefront's windows are approximate, and can put a crossing of a border some way from its best place.
void dropKinks(Party& party, SurfaceIndex surface, std::vector<Vec2>& points, Flood& flood);

} // namespace waywright::detail
