#include <waywright/base/text.h>
#include <waywright/draw/reach.h>

namespace waywright::draw {
namespace {

constexpr std::size_t reachBands = 5;

Color colorOfBand(std::size_t band) {
    return mix(rgb(0x3b1f8f), rgb(0xb58cff), static_cast<double>(band) / (reachBands - 1)).withOpacity(0.5);
}

struct CostedCorner {
    Vec2 at;
    double cost;
};

/// Moves the part of a convex polygon that costs at most `limit` into `below`. Cost is taken as linear along each side.
void cutAtCost(std::vector<CostedCorner>& polygon, double limit, Triangles& below) {
    Polygon cheap;
    std::vector<CostedCorner> dear;
    for (std::size_t index = 0; index < polygon.size(); ++index) {
        const CostedCorner& here = polygon[index];
        const CostedCorner& next = polygon[(index + 1) % polygon.size()];
        if (here.cost <= limit)
            cheap.push_back(here.at);
        else
            dear.push_back(here);
        if ((here.cost <= limit) != (next.cost <= limit)) {
            cheap.push_back(lerp(here.at, next.at, (limit - here.cost) / (next.cost - here.cost)));
            dear.push_back({cheap.back(), limit});
        }
    }
    for (std::size_t index = 2; index < cheap.size(); ++index)
        below.corners.push_back({cheap[0], cheap[index - 1], cheap[index]});
    polygon = std::move(dear);
}

} // namespace

void drawReach(DrawList& list, const PosedMap& posedMap, const Reach& reach, double maxCost, const Viewport& viewport) {
    struct Bands {
        Box seen;
        std::array<Triangles, reachBands> fills;
    };
    std::map<SurfaceIndex, Bands> bySurface;
    for (const SurfaceIndex surface : posedMap.drawn())
        if (posedMap.placed(surface).exposed && posedMap.placed(surface).bounds.overlaps(viewport.box))
            bySurface[surface].seen = posedMap.localViewport(surface, viewport).box;
    std::vector<CostedCorner> rest;
    for (const ReachedArea& area : reach.areas) {
        const auto bands = bySurface.find(area.surface);
        if (bands == bySurface.end() || !Box::around(area.corners).overlaps(bands->second.seen))
            continue;
        // A triangle's costs are linear, so each band of it is convex.
        for (std::size_t corner = 2; corner < area.corners.size(); ++corner) {
            rest.clear();
            for (const std::size_t index : {std::size_t{0}, corner - 1, corner})
                rest.push_back({area.corners[index], area.costs[index]});
            for (std::size_t band = 0; band < reachBands && !rest.empty(); ++band)
                cutAtCost(rest, band + 1 < reachBands ? maxCost * static_cast<double>(band + 1) / reachBands : infinity,
                          bands->second.fills[band]);
        }
    }
    for (auto& [surface, bands] : bySurface) {
        Layer layer = posedMap.layerOn(surface);
        for (std::size_t band = 0; band < reachBands; ++band)
            if (Triangles& fill = bands.fills[band]; !fill.corners.empty()) {
                fill.fill = colorOfBand(band);
                layer.items.emplace_back(std::move(fill));
            }
        if (!layer.items.empty())
            list.push_back(std::move(layer));
    }
}

LegendEntry legendOfReach(double maxCost) {
    LegendEntry entry{Swatch::Fill, {}, "Within reach, in steps of " + formatNumber(maxCost / reachBands, 2)};
    for (std::size_t band = 0; band < reachBands; ++band)
        entry.colors.push_back(colorOfBand(band));
    return entry;
}

} // namespace waywright::draw
