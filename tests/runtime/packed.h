#pragma once

#include <waywright/bake/bake.h>
#include <waywright/navmesh/nav_file.h>

namespace waywright {

inline std::string packed(const Map& map) {
    return detail::encodeNavFile(bakeOnDemand(map).data());
}

} // namespace waywright
