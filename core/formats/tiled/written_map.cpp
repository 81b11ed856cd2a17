#include "tiled/written_map.h"

#include "export/placed_things.h"
#include "export/plain_grid.h"

#include <waywright/base/text.h>
#include <waywright/formats/game_data_json.h>
#include <waywright/formats/map_file.h>
#include <waywright/formats/refusal.h>
#include <waywright/map/map_editing.h>
#include <waywright/navmesh/world_data.h>

namespace waywright::formats::written {
namespace {

/// Tiled's integers have 32 bits, so a larger one is written as a float if that is exact, and otherwise as a string.
Property typedProperty(std::string name, const PropertyValue& value) {
    constexpr std::int64_t maxExactInteger = std::int64_t{1} << 53U;
    if (const auto* text = std::get_if<std::string>(&value))
        return {std::move(name), "string", *text};
    const char* type = std::holds_alternative<bool>(value)     ? "bool"
                       : std::holds_alternative<double>(value) ? "float"
                                                               : "string";
    if (const auto* whole = std::get_if<std::int64_t>(&value);
        whole && *whole >= -maxExactInteger && *whole <= maxExactInteger)
        type = std::in_range<std::int32_t>(*whole) ? "int" : "float";
    return {std::move(name), type, propertyJson(value)};
}

/// Turns a map into Tiled layers and properties, and notes what is lost.
class ContentsBuilder {
public:
    ContentsBuilder(const Map& map, const Frame& frame, Notes& notes)
        : map_(map), world_(detail::WorldData::of(map)), notes_(notes), contents_{Grid(map, frame)} {}

    Contents collect() {
        contents_.properties = withData({}, map_.data);
        contents_.worldProperties = withData({}, map_.world().data);
        for (const Terrain& terrain : map_.terrains)
            addTile(terrain);
        contents_.layers = {{"shapes"}};
        addShapes();
        addPortals();
        addLayer("markers", placedMarkers(world_));
        std::vector<PlacedThing> actors = thingsWithData(world_);
        std::erase_if(actors, [](const PlacedThing& thing) {
            return thing.kind != "agent" && thing.kind != "spawner" && thing.kind != "obstacle";
        });
        addLayer("actors", actors);
        if (!actors.empty())
            note("Agents, spawners and obstacles that have tags or properties became points.");
        if (std::ranges::any_of(map_.agentTypes, [](const AgentType& type) { return !type.data.empty(); }))
            note("The tags and properties of agent types are left out.");
        if (contents_.grid.isRounded)
            note("A tile is whole pixels, so its size is rounded to " + std::to_string(contents_.grid.tileWidth) +
                 " x " + std::to_string(contents_.grid.tileHeight) + ".");
        noteLeftOut(map_, {"portals", "markers", "tags and properties", "terrain speeds"}, notes_);
        return std::move(contents_);
    }

private:
    void note(const std::string& text) {
        if (std::ranges::count(notes_, text) == 0)
            notes_.push_back(text);
    }

    /// Appends game data to `own`, the properties that an import interprets, and renames any that would clash.
    std::vector<Property> withData(std::vector<Property> own, const GameData& data) {
        std::string tags;
        for (const std::string& tag : data.tags) {
            tags.append(tags.empty() ? "" : ",") += tag;
            if (tag.find(',') != std::string::npos)
                note("The tag " + inQuotes(tag) + " has a comma, so it reads as several.");
        }
        if (!tags.empty())
            own.push_back({"tags", "string", tags});
        const auto ownCount = std::ssize(own);
        const auto isOwn = [&](const std::string& name) {
            return std::ranges::count(own.begin(), own.begin() + ownCount, name, &Property::name) > 0;
        };
        for (const CustomProperty& property : data.properties) {
            std::string name = property.name;
            while (isOwn(name) || (name != property.name && data.find(name)))
                name += '_';
            if (name != property.name)
                note("The name " + inQuotes(property.name) + " is in use, so a property became " + inQuotes(name) +
                     ".");
            own.push_back(typedProperty(name, property.value));
        }
        return own;
    }

    void addTile(const Terrain& terrain) {
        std::vector<Property> properties{{"symbol", "string", terrain.symbol}};
        if (!terrain.color.empty())
            properties.push_back({"color", "string", terrain.color});
        for (const ModeCost& entry : terrain.costs)
            properties.push_back({"cost." + entry.mode, "float", JsonWriter().value(entry.cost).text()});
        for (const ModeSpeed& entry : terrain.speeds)
            properties.push_back({"speed." + entry.mode, "float", JsonWriter().value(entry.factor).text()});
        contents_.tileProperties.push_back(withData(std::move(properties), terrain.data));
    }

    /// Adds an object to the last layer. The point and the polygon are in world coordinates.
    void add(std::string_view name, std::string_view type, Vec2 point, Polygon polygon,
             std::vector<Property> properties) {
        const Affine& toObjects = contents_.grid.toObjects;
        for (Vec2& corner : polygon)
            corner = tidy(toObjects.along(corner - point));
        contents_.layers.back().objects.push_back({++contents_.objectCount, std::string(name), std::string(type),
                                                   tidy(toObjects(point)), std::move(polygon), std::move(properties)});
    }

    void addShapes() {
        const Surface& world = map_.world();
        for (const Shape& shape : world.shapes)
            add(shape.id, map_.terrains[shape.terrain].id, shape.polygon.front(), shape.polygon,
                withData({}, shape.data));
        for (const Surface& child : map_.surfaces)
            if (child.parent == world.id && child.cutsParent()) {
                const Polygon border = Transform(child.pose).apply(child.border());
                add(child.id, "wall", border.front(), border, withData({}, child.data));
                note("Lots and solid objects became wall objects.");
            }
    }

    void addPortals() {
        for (const Portal& portal : map_.portals) {
            if (portal.from.surface != map_.world().id || portal.to.surface != map_.world().id) {
                note("Portals to other surfaces are left out.");
                continue;
            }
            note("Portals became points that refer to each other, without spans, widths, locks or costs.");
            const int first = contents_.objectCount + 1;
            add(portal.id, nameOf(portal.kind), portal.from.span.at(0.5), {},
                withData({{"to", "object", std::to_string(first + 1)}}, portal.data));
            std::vector<Property> back;
            if (!portal.oneWay)
                back.push_back({"to", "object", std::to_string(first)});
            add(portal.id, nameOf(portal.kind), portal.to.span.at(0.5), {}, std::move(back));
        }
    }

    void addLayer(const std::string& name, const std::vector<PlacedThing>& things) {
        if (!things.empty())
            contents_.layers.push_back({name});
        for (const PlacedThing& thing : things) {
            std::vector<Property> own;
            if (thing.surface != map_.world().id)
                own.push_back({"surface", "string", std::string(thing.surface)});
            const bool isMarker = thing.kind == "marker";
            const std::string firstTag = thing.data->tags.empty() ? "" : thing.data->tags.front();
            add(isMarker ? thing.name : thing.id, isMarker ? firstTag : thing.kind, thing.position.xy(), thing.area,
                withData(std::move(own), *thing.data));
        }
    }

    const Map& map_;
    World world_;
    Notes& notes_;
    Contents contents_;
};

} // namespace

Grid::Grid(const Map& map, const Frame& frame) : isIsometric(frame.toScreen.xAxis.y != 0) {
    constexpr double maxTilePixels = 1024;
    const double cellSize = map.world().cellSize;
    const Vec2 cell{frame.scale.x * cellSize, frame.scale.y * cellSize};
    // A step along an isometric row goes half a tile right and half a tile down.
    const Vec2 wanted = isIsometric ? frame.toScreen.along({2 * cell.x, 0}) : cell;
    const Vec2 corner = tidy({frame.origin.x / cell.x, frame.origin.y / cell.y});
    if (wanted.x > maxTilePixels || wanted.y > maxTilePixels)
        refuse({}, "a tile would be past the limit of " + formatNumber(maxTilePixels) + " pixels; use a smaller scale");
    const Vec2 size{std::max(1.0, std::round(wanted.x)), std::max(1.0, std::round(wanted.y))};
    tileWidth = static_cast<int>(size.x);
    tileHeight = static_cast<int>(size.y);
    isRounded = tidy(wanted) != size;
    first = cellAt(corner, 1);
    const Vec2 rest = corner - Vec2{static_cast<double>(first.x), static_cast<double>(first.y)};
    offset = tidy(isIsometric ? Vec2{(rest.x - rest.y) * size.x, (rest.x + rest.y) * size.y} / 2
                              : Vec2{rest.x * size.x, rest.y * size.y});
    toObjects = Affine::scaling(isIsometric ? size.y : size.x, size.y) * Affine{corner} *
                Affine::scaling(1 / cellSize, 1 / cellSize);
}

Contents contentsOf(const Map& map, const Frame& frame, Notes& notes) {
    return ContentsBuilder(map, frame, notes).collect();
}

} // namespace waywright::formats::written
