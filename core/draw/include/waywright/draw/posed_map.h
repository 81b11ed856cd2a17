#pragma once

#include <waywright/draw/draw_list.h>
#include <waywright/navmesh/world.h>

#include <map>

namespace waywright::draw {

/// The world placement and visibility of one surface in a PosedMap.
struct PlacedSurface {
    Transform toWorld;
    Box bounds;           ///< In the world.
    int storey = 0;       ///< 0 at ground level; floors count up and down from their parent by elevation.
    int depth = 0;        ///< How many ancestors it has.
    bool moves = false;   ///< It or an ancestor has motion keys.
    bool hidden = false;  ///< The user hid it, or an ancestor other than the world.
    bool exposed = false; ///< It is drawn, and no other floor of its building covers it.
};

/// A map prepared for viewing, with its surfaces posed at one time and cut away at one storey. It needs no bake.
class PosedMap {
public:
    /// The `hidden` surfaces are not drawn. Nor are their descendants, except those of the world.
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
    /// Returns the location on the topmost drawn surface at a world position.
    std::optional<Location> pick(Vec2 point) const;
    /// Converts a world position to a Place on the surface that is seen there, or in the world if there is no other.
    Place placeAt(Vec2 point) const;
    Vec2 toWorld(const Place& place) const;
    bool isExposed(const Place& place) const;

    /// Converts the viewport to a surface's coordinates.
    Viewport localViewport(SurfaceIndex surface, const Viewport& viewport) const;
    /// Returns an empty layer in a surface's coordinates.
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
