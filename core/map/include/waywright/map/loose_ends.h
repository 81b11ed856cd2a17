#pragma once

#include <waywright/map/map.h>

namespace waywright {

/// Call after removing agents or obstacles: drops the locks that named them, and the behaviours that followed them.
void dropLooseEnds(Map& map);

} // namespace waywright
