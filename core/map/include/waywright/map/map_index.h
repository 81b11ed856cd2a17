#pragma once

#include <waywright/base/id_index.h>
#include <waywright/base/result.h>
#include <waywright/map/map.h>

#include <functional>

namespace waywright::detail {

/// What a baked world knows about its map's surfaces and portals.
struct MapIndex {
    const IdIndex& surfaces;
    const IdIndex& portals;
    std::int64_t cells; ///< In all surfaces together.
    /// Counts a surface's children and the portal ends on it.
    std::function<std::size_t(SurfaceIndex)> countReferencesTo;
};

/// Gives the verdict of checkChange(). With an index of `before`, a sound edit that adds or removes surfaces or portals
/// needs no pass over the others.
Result<> checkChange(const Map& before, const Map& after, const MapIndex& index);

} // namespace waywright::detail
