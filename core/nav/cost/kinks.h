#pragma once

#include "route/party.h"

namespace waywright::detail {

/// Takes out each corner of a path over uneven ground whose neighbours are cheaper to join in a straight line. The
/// wavefront's windows are approximate, and can put a crossing of a border some way from its best place.
class KinkDropper {
public:
    void drop(Party& party, SurfaceIndex surface, Spot from, Spot to, std::vector<Vec2>& points);

private:
    std::vector<Spot> spots_; ///< Of the points, in the terrain mesh.
    Trail trail_;
    Flood flood_;
};

} // namespace waywright::detail
