#pragma once

#include "query/query_context.h"

#include <waywright/geometry/half_plane.h>

namespace waywright::detail {

/// The ground on which each of a query's tolls is due. That is the toll's circle, less the part behind an end of the
/// path that lies inside it: an agent in a jam can still back out for nothing. With both ends inside, only portals
/// charge it.
class Tolls {
public:
    struct Zone : PlacedToll {
        std::array<HalfPlane, 2> cuts; ///< One for each end. By default they contain every point.

        bool contains(Vec2 point) const;
        bool meets(const Segment& line) const;
        /// Appends the sides of a convex polygon that closely surrounds the zone.
        void appendSides(std::vector<HalfPlane>& sides) const;
    };

    /// An end with no mesh point cuts no zone.
    void begin(const QueryContext& context, const MeshLocation& from, const MeshLocation& to);

    std::span<const Zone> zones() const { return zones_; }
    /// Returns the tolls for entering a portal, apart from those that were due on the way to it.
    double atPortal(QueryContext& context, EndpointId entry) const;
    /// Returns the tolls for a walk over one surface.
    double along(SurfaceIndex surface, std::span<const Vec2> points) const;

private:
    std::vector<Zone> zones_;
};

} // namespace waywright::detail
