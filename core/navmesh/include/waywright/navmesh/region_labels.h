#pragma once

#include <waywright/navmesh/tri_mesh.h>

namespace waywright::detail {

/// Labels the connected regions of a mesh for one agent width. Unlike a ConnectivityIndex, which serves every width, it
/// can be repaired locally.
class RegionLabels {
public:
    double squaredWidth() const { return squaredWidth_; }
    /// Returns an id that a walkable triangle shares with all that it reaches through edges of at least that width.
    std::uint32_t regionOf(TriangleId triangle) const { return labels_[triangle]; }

    /// Turns this outdated or empty copy into the successor of `newer`.
    void catchUpWith(const RegionLabels& newer) {
        squaredWidth_ = newer.squaredWidth_;
        labelsMade_ = newer.labelsMade_;
        labels_.catchUpWith(newer.labels_);
    }
    std::size_t bytes() const { return labels_.bytes(); }

private:
    friend class RegionLabeller;

    double squaredWidth_ = 0;
    std::uint32_t labelsMade_ = 0;
    PagedArray<std::uint32_t> labels_;
};

} // namespace waywright::detail
