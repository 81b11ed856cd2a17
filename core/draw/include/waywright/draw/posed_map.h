#pragma once

#include <waywright/draw/draw_list.h>
#include <waywright/navmesh/world.h>

#include <map>

namespace waywright::draw {

struct PlacedSurface {
    Transform toWorld;
    Box bounds;           ///< In the world.
    int storey = 0;       ///< 0 at ground level; floors count up and down from their parent by elevation.
    int depth = 0;        ///< How many ancestors it has.
    bool moves = false;   ///< By its own motion or an ancestor's.
    bool hidden = false;  ///< By the viewer's wish, itself or with an ancestor.
    bool exposed = false; ///< Drawn, and not under another floor of its building.
};

/// A map as it is looked at: its surfaces posed at one time and cut away at one storey. It needs no bake.
class PosedMap {
public:
    /// The `hidden` surfaces, and all below them, are not drawn.
    explicit PosedMap(Map map, double time = 0, int storey = 0, std::span<const std::string> hidden = {});

    const Map& map() const { return map_; }
    double time() const { return time_; }
    int storey() const { return storey_; }
    int lowestStorey() const { return lowestStorey_; }
    int highestStorey() const { return highestStorey_; }
    const PlacedSurface& placed(SurfaceIndex surface) const { return placed_[surface]; }
    /// The surfaces from ground level to the chosen storey, in drawing order.
    std::span<const SurfaceIndex> drawn() const { return drawn_; }
    Box bounds() const;

    std::optional<SurfaceIndex> find(std::string_view id) const;
    /// The topmost drawn surface at a point of the world.
    std::optional<Location> pick(Vec2 point) const;
    /// The place to store for a point of the world: it names the surface seen there, unless that is the world.
    Place placeAt(Vec2 point) const;
    Vec2 toWorld(const Place& place) const;
    bool isExposed(const Place& place) const;

    /// The viewport in a surface's own coordinates.
    Viewport localViewport(SurfaceIndex surface, const Viewport& viewport) const;
    /// An empty layer in a surface's own coordinates.
    Layer layerOn(SurfaceIndex surface) const { return {surface, placed_[surface].toWorld}; }

private:
    void placeBelow(SurfaceIndex parent, const std::vector<std::vector<SurfaceIndex>>& children);
    void cutAway();

    Map map_;
    double time_;
    int storey_;
    int lowestStorey_ = 0;
    int highestStorey_ = 0;
    std::map<std::string, SurfaceIndex, std::less<>> indexById_;
    std::vector<PlacedSurface> placed_;
    std::vector<SurfaceIndex> drawn_;
};

/// The opacity of something on a storey that is out of sight.
inline constexpr double hiddenOpacity = 0.35;

} // namespace waywright::draw
