#pragma once

#include <waywright/bake/bake.h>

#include "nav_file.h"

namespace waywright {

inline std::string packed(const Map& map) {
    return detail::packWorld(bakeOnDemand(map).data());
}

} // namespace waywright
