#include "import/map_builder.h"

#include <set>
#include <waywright/base/text.h>
#include <waywright/map/cost_grid.h>
#include <waywright/map/limits.h>
#include <waywright/map/structure.h>

#include "map_editing.h"
#include "refusal.h"
#include "regrid.h"
#include "wwmap/wwmap.h"

namespace waywright::formats {
namespace {

constexpr std::string_view madePrefix = "import-";
constexpr double storeyHeight = 3; ///< In cells.

bool isImported(const std::string& id) {
    return id.starts_with(madePrefix);
}
bool isWhole(double number) {
    return std::abs(number - std::round(number)) < 1e-9;
}

template <class Thing>
void eraseImported(SharedList<Thing>& list) {
    SharedList<Thing> kept;
    for (const Thing& thing : list)
        if (!isImported(thing.id))
            kept.push_back(thing);
    list = kept;
}

/// Calls `visit(value, first, last, y)` for each run of cells in a row that `valueOf` makes equal.
template <class ValueOf, class Visit>
void forEachRun(const Patch& patch, ValueOf valueOf, Visit visit) {
    for (int y = 0; y < patch.height; ++y) {
        const std::uint16_t* const row = &patch.values[static_cast<std::size_t>(y) * patch.width];
        for (int first = 0, last = 0; first < patch.width; first = last) {
            const TerrainIndex terrain = valueOf(row[first]);
            while (last < patch.width && valueOf(row[last]) == terrain)
                ++last;
            if (terrain != noTerrain)
                visit(terrain, first, last, y);
        }
    }
}

class MapBuilder {
public:
    MapBuilder(const Reading& reading, const Source& source, Map& map, Notes& warnings)
        : reading_(reading), source_(source), map_(map), warnings_(warnings), bounds_(reading.bounds()),
          cellSize_(map.world().cellSize) {}

    /// `earlier` is where the world's corner lay in the file before.
    void build(Vec2 earlier) {
        resolveRules();
        const Vec2 corner = bounds_.min - earlier;
        if (length(corner) > limits::gridSide * 1e4)
            refuse({}, "the map lies past the limit of coordinates");
        const auto left = static_cast<int>(corner.x);
        const auto top = static_cast<int>(corner.y);
        const CellRange range{left, top, left + static_cast<int>(bounds_.size().x),
                              top + static_cast<int>(bounds_.size().y)};
        insist(regrid(map_, map_.worldIndex(), range, 0));
        storeyAt(0);
        const TerrainIndex fill = terrainNamed(source_.fill.empty() ? reading_.fill : source_.fill);
        for (const Room& room : reading_.rooms)
            paint(storeyAt(room.storey), room.box, fill);
        for (const Patch& patch : reading_.patches)
            addPatch(patch);
        for (const Figure& figure : reading_.figures)
            if (const TerrainIndex terrain = terrains_[figure.entry.layer][figure.entry.value]; terrain != noTerrain)
                addShape(storeyAt(figure.storey), figure.id, terrain, figure.polygon);
        storeSurfaces();
        addPortals();
        dropEmptyFloors();
    }

private:
    struct Storey {
        std::string id;
        CellGrid<TerrainIndex> cells;
        SharedList<Shape> shapes;
        std::set<std::string> shapeIds;
    };

    /// Adds a terrain of the file's, or a built-in one, that the map lacks.
    TerrainIndex terrainNamed(const std::string& id) {
        if (const auto index = indexOfId(map_.terrains, id))
            return static_cast<TerrainIndex>(*index);
        const auto known = indexOfId(reading_.terrains, id);
        if (!known)
            refuse({}, "a rule names the terrain " + inQuotes(id) + ", which the map does not have");
        if (map_.terrains.size() == limits::terrains)
            refuse({}, "the map would be past the limit of " + std::to_string(limits::terrains) + " terrains");
        Terrain terrain = reading_.terrains[*known];
        terrain.symbol = freeSymbol(map_.terrains, terrain.symbol);
        map_.terrains.push_back(terrain);
        return static_cast<TerrainIndex>(map_.terrains.size() - 1);
    }

    void resolveRules() {
        for (const SourceLayer& layer : reading_.layers) {
            auto& terrains = terrains_.emplace_back();
            for (const SourceValue& value : layer.values) {
                const std::string& outcome = outcomeOf(source_, layer, value);
                terrains.push_back(
                    outcome.empty() || layer.kind == SourceLayer::Kind::References ? noTerrain : terrainNamed(outcome));
            }
        }
    }

    Storey& storeyAt(int number) {
        const auto [found, isNew] = storeys_.try_emplace(number);
        if (isNew) {
            const auto& cells = map_.world().cells;
            if (std::ssize(storeys_) * cells.width() * cells.height() > limits::totalCells)
                refuse({}, "the storeys are past the limit of " + std::to_string(limits::totalCells) + " cells");
            const Box& first = reading_.rooms.front().box;
            const bool isCovered = reading_.rooms.size() == 1 && first.size() == bounds_.size();
            found->second = {number == 0 ? map_.world().id : std::string(madePrefix) + "floor" + std::to_string(number),
                             {cells.width(), cells.height(), isCovered ? TerrainIndex{} : terrainNamed("wall")}};
        }
        return found->second;
    }

    /// The cells whose centres are in the box.
    void paint(Storey& storey, const Box& box, TerrainIndex terrain) {
        const Cell first = cellAt(bounds_.clamp(box.min) - bounds_.min + Vec2{0.5, 0.5}, 1);
        const Cell last = cellAt(bounds_.clamp(box.max) - bounds_.min + Vec2{0.5, 0.5}, 1);
        row_.assign(last.x - first.x, terrain);
        for (int y = first.y; y < last.y; ++y)
            storey.cells.writeRow({first.x, y}, row_);
    }

    void addShape(Storey& storey, const std::string& name, TerrainIndex terrain, Polygon polygon) {
        if (storey.shapes.size() == limits::shapesPerSurface)
            refuse({}, "the map would be past the limit of " + std::to_string(limits::shapesPerSurface) + " shapes");
        for (Vec2& point : polygon)
            point = toMap(point);
        std::string id = std::string(madePrefix) + name;
        if (!storey.shapeIds.insert(id).second)
            id += "." + std::to_string(storey.shapes.size());
        storey.shapes.push_back({id, terrain, std::move(polygon)});
    }

    /// A layer that is out of line with the cells becomes shapes, and so do those above it, to stay above it.
    void addPatch(const Patch& patch) {
        Storey& storey = storeyAt(patch.storey);
        const Box whole{patch.corner, patch.corner + Vec2{patch.width * patch.step, patch.height * patch.step}};
        const auto isBelow = [&](const Box& box) { return box.grown(-1e-6).overlaps(whole); };
        const bool isCells = isWhole(patch.corner.x) && isWhole(patch.corner.y) && isWhole(patch.step) &&
                             std::ranges::none_of(outOfLine_, isBelow);
        const std::size_t shapes = storey.shapes.size();
        const auto terrainOf = [&](std::uint16_t value) {
            return value == Patch::nothing ? noTerrain : terrains_[patch.layer][value];
        };
        forEachRun(patch, terrainOf, [&](TerrainIndex terrain, int first, int last, int y) {
            const Box box{patch.corner + Vec2{first * patch.step, y * patch.step},
                          patch.corner + Vec2{last * patch.step, (y + 1) * patch.step}};
            if (isCells)
                paint(storey, box, terrain);
            else
                addShape(storey, "cells", terrain, cornersOf(box));
        });
        if (storey.shapes.size() > shapes)
            outOfLine_.push_back(whole);
    }

    void storeSurfaces() {
        for (auto& [number, storey] : storeys_) {
            if (!indexOfId(map_.surfaces, storey.id))
                map_.surfaces.push_back(
                    {storey.id, SurfaceKind::Floor, map_.world().id, {{}, 0, number * storeyHeight * cellSize_}});
            const auto index = static_cast<SurfaceIndex>(indexOfId(map_.surfaces, storey.id).value_or(0));
            // A floor from an earlier import has moved with the world's contents, and its grid must follow the world's.
            if (number != 0 && !map_.surfaces[index].cells.empty()) {
                const Cell first = cellAt(Vec2{0.5, 0.5} - map_.surfaces[index].pose.position / cellSize_, 1);
                insist(regrid(map_, index,
                              {first.x, first.y, first.x + storey.cells.width(), first.y + storey.cells.height()}, 0));
            }
            Surface& placed = map_.surfaces.edit(index);
            eraseImported(placed.shapes);
            for (const Shape& own : placed.shapes)
                storey.shapes.push_back(own);
            placed.shapes = storey.shapes;
            placed.cells = storey.cells;
            placed.cellSize = cellSize_;
        }
    }

    /// Two objects that refer to each other make one portal. One that was there keeps all but its ends and kind.
    void addPortals() {
        const SharedList<Portal> earlier = map_.portals;
        eraseImported(map_.portals);
        std::unordered_map<std::string, const Portal*> earlierById;
        for (const Portal& portal : earlier)
            earlierById.emplace(portal.id, &portal);
        std::map<std::pair<std::string, std::string>, std::size_t> made;
        for (const Reference& reference : reading_.references) {
            const SourceLayer& layer = reading_.layers[reference.entry.layer];
            const std::string& kind = outcomeOf(source_, layer, layer.values[reference.entry.value]);
            if (kind.empty() || reference.from == reference.to || made.contains({reference.from, reference.to}))
                continue;
            if (const auto back = made.find({reference.to, reference.from}); back != made.end()) {
                map_.portals.edit(back->second).oneWay = false;
            } else if (!reading_.anchors.contains(reference.to)) {
                warnings_.push_back("left out a reference in the layer " + excerpt(layer.name) +
                                    " to an object that was not imported");
            } else {
                const std::string id = std::string(madePrefix) + reference.from + "-to-" + reference.to;
                Portal portal = earlierById.contains(id) ? *earlierById[id] : Portal{id};
                portal.kind = portalKindNamed(kind);
                portal.from = endAt(reading_.anchors.at(reference.from));
                portal.to = endAt(reading_.anchors.at(reference.to));
                portal.oneWay = true;
                made[{reference.from, reference.to}] = map_.portals.size();
                map_.portals.push_back(std::move(portal));
            }
        }
    }

    /// A floor that the file no longer has stays if the author has put anything on it.
    void dropEmptyFloors() {
        for (std::size_t index = map_.surfaces.size(); index-- > 0;) {
            const Surface& floor = map_.surfaces[index];
            const auto isCurrent = [&](const auto& storey) { return storey.second.id == floor.id; };
            if (floor.kind != SurfaceKind::Floor || !isImported(floor.id) || std::ranges::any_of(storeys_, isCurrent))
                continue;
            Map without = map_;
            without.surfaces.erase(index);
            if (std::ranges::all_of(floor.shapes, isImported, &Shape::id) && checkStructure(without))
                map_ = without;
            else
                warnings_.push_back("kept the floor " + inQuotes(floor.id) +
                                    ", which the file no longer has, for what is on it");
        }
    }

    static PortalKind portalKindNamed(const std::string& name) {
        const auto* const found = std::ranges::find(portalKindNames, name);
        if (found == portalKindNames.end())
            refuse({}, "references become portals, and " + inQuotes(name) + " is no kind of portal");
        return static_cast<PortalKind>(found - portalKindNames.begin());
    }

    PortalEnd endAt(const Anchor& anchor) { return {storeyAt(anchor.storey).id, {toMap(anchor.at), toMap(anchor.at)}}; }
    Vec2 toMap(Vec2 point) const { return tidy((point - bounds_.min) * cellSize_); }

    const Reading& reading_;
    const Source& source_;
    Map& map_;
    Notes& warnings_;
    Box bounds_;
    double cellSize_;
    std::vector<std::vector<TerrainIndex>> terrains_; ///< By layer and value.
    std::map<int, Storey> storeys_;
    std::vector<Box> outOfLine_;
    std::vector<TerrainIndex> row_;
};

/// Stretches the picture over the world.
void setHeights(const CellGrid<float>& brightness, double height, Surface& world) {
    world.heights = CellGrid<float>(world.cells.width(), world.cells.height());
    const auto source = [](int cell, int cells, int pixels) {
        const double at = std::clamp((cell + 0.5) * pixels / cells - 0.5, 0.0, pixels - 1.0);
        return std::tuple(static_cast<int>(at), static_cast<int>(std::ceil(at)), at - std::floor(at));
    };
    for (int y = 0; y < world.cells.height(); ++y)
        for (int x = 0; x < world.cells.width(); ++x) {
            const auto [left, right, across] = source(x, world.cells.width(), brightness.width());
            const auto [top, bottom, down] = source(y, world.cells.height(), brightness.height());
            const double upper = std::lerp(brightness.at({left, top}), brightness.at({right, top}), across);
            const double lower = std::lerp(brightness.at({left, bottom}), brightness.at({right, bottom}), across);
            world.heights.set({x, y}, static_cast<float>(height * std::lerp(upper, lower, down)));
        }
}

void warnOfIdleRules(const Reading& reading, const Source& source, Notes& warnings) {
    for (const TerrainRule& rule : source.rules) {
        const auto isMatch = [&](const SourceLayer& layer) {
            return (rule.layer.empty() || rule.layer == layer.name) &&
                   std::ranges::any_of(layer.values, [&](const SourceValue& value) {
                       return rule.value.empty() || rule.value == value.name || rule.value == value.label;
                   });
        };
        if (std::ranges::none_of(reading.layers, isMatch))
            warnings.push_back("nothing in the file matches the rule for" +
                               (rule.layer.empty() ? "" : " the layer " + excerpt(rule.layer)) +
                               (rule.value.empty() ? "" : " the value " + excerpt(rule.value)));
    }
}

} // namespace

LoadedMap buildMap(const Reading& reading, const Source& source, Map map, bool isNew) {
    const Box bounds = reading.bounds();
    if (!(length(bounds.min) + length(bounds.max) < limits::magnitude))
        refuse({}, "the map lies past the limit of coordinates");
    insist(checkGridSize(std::llround(bounds.size().x), std::llround(bounds.size().y)));
    LoadedMap built{std::move(map), reading.warnings};
    SharedList<Source>& sources = built.map.sources;
    std::size_t slot = 0;
    while (slot < sources.size() && sources[slot].height.has_value() != source.height.has_value())
        ++slot;
    const bool isSameFile = slot < sources.size() && isSameSource(sources[slot].file, source.file);
    if (!source.height) {
        MapBuilder(reading, source, built.map, built.warnings).build(isSameFile ? sources[slot].origin : bounds.min);
        warnOfIdleRules(reading, source, built.warnings);
    } else {
        if (isNew)
            built.map.editWorld().cells = {reading.brightness.width(), reading.brightness.height()};
        setHeights(reading.brightness, *source.height, built.map.editWorld());
    }
    if (slot == sources.size())
        sources.push_back({});
    sources.edit(slot) = source;
    sources.edit(slot).file = std::filesystem::absolute(source.file).lexically_normal().string();
    sources.edit(slot).origin = bounds.min;
    insist(checkStructure(built.map));
    return built;
}

} // namespace waywright::formats
