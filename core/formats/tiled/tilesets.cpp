#include "tiled/tilesets.h"

#include <waywright/base/text.h>
#include <waywright/draw/color.h>

#include "tiled/outlines.h"

namespace waywright::formats {
namespace {

std::vector<Polygon> collisionsOf(const TiledFile& file, pugi::xml_node tileset, pugi::xml_node tile, Vec2 size) {
    Affine projection;
    Affine toPixels;
    const pugi::xml_node grid = tileset.child("grid");
    if (const Vec2 cell = file.pair(grid, "width", "height");
        std::string_view(grid.attribute("orientation").value()) == "isometric" && cell.y > 0) {
        projection = isometricProjection(cell);
        toPixels.origin = {cell.x / 2, size.y - cell.y};
    }
    std::vector<Polygon> collisions;
    for (const pugi::xml_node object : tile.child("objectgroup").children("object"))
        for (const Polygon& outline : outlinesOf(file, object, projection, 1))
            collisions.push_back(toPixels(outline));
    return collisions;
}

} // namespace

Tilesets::Tilesets(const TiledFile& file, Vec2 cellSize, Reading& reading)
    : file_(file), cellSize_(cellSize), reading_(reading) {
    for (const pugi::xml_node node : file.root().children("tileset"))
        sets_[file.wholeNumber(node, "firstgid", 1)] = load(node);
}

Tilesets::Tileset Tilesets::load(pugi::xml_node node) {
    Tileset set{.node = node};
    if (const pugi::xml_attribute source = node.attribute("source")) {
        const auto path = linkedPath(file_.path(), source.value());
        Result<std::string> text = readLinkedText(path);
        if (!text) {
            reading_.warnings.push_back(
                file_.placeOf(node) + ": the tileset " + excerpt(source.value()) +
                " cannot be read, so its classes and collision shapes are left out: " + text.error().cause);
            return {.name = path.stem().string()};
        }
        set.external = std::make_shared<TiledFile>(path, *std::move(text), "tileset");
        set.node = set.external->root();
    }
    set.name = set.node.attribute("name").value();
    for (const pugi::xml_node tile : set.node.children("tile")) {
        set.tiles[fileOf(set).wholeNumber(tile, "id")] = tile;
        noteTerrain(fileOf(set), tile);
    }
    noteBrushes(set);
    return set;
}

void Tilesets::noteBrushes(Tileset& set) const {
    for (const pugi::xml_node brushes : set.node.child("wangsets").children("wangset")) {
        const auto range = brushes.children("wangcolor");
        const std::vector<pugi::xml_node> colors(range.begin(), range.end());
        for (const pugi::xml_node tile : brushes.children("wangtile")) {
            std::map<std::int64_t, int> shares;
            int total = 0;
            for (const std::string_view field : splitFields(tile.attribute("wangid").value(), ","))
                if (const std::int64_t color = toWholeNumber(field).value_or(0);
                    color > 0 && color <= std::ssize(colors)) {
                    ++shares[color];
                    ++total;
                }
            for (const auto& [color, share] : shares)
                if (2 * share > total)
                    set.brushes.emplace(fileOf(set).wholeNumber(tile, "tileid"), colors[color - 1]);
        }
    }
}

/// A tile with a "symbol" property is a terrain that Waywright exported, and its "cost.<mode>" properties are its
/// costs.
void Tilesets::noteTerrain(const TiledFile& file, pugi::xml_node tile) {
    Terrain terrain{classOf(tile), propertyOf(tile, "symbol").attribute("value").value()};
    if (terrain.id.empty() || countCharacters(terrain.symbol) != 1 || indexOfId(reading_.terrains, terrain.id))
        return;
    for (const pugi::xml_node property : tile.child("properties").children("property"))
        if (const std::string name = property.attribute("name").value(); name.starts_with("cost."))
            terrain.costs.push_back({name.substr(5), file.number(property, "value", 1)});
    if (const std::string color = propertyOf(tile, "color").attribute("value").value(); draw::parseColor(color))
        terrain.color = color;
    reading_.terrains.push_back(std::move(terrain));
}

Tile Tilesets::describe(const Tileset& set, std::int64_t id) {
    const TiledFile& file = fileOf(set);
    const pugi::xml_node node = set.tiles.contains(id) ? set.tiles.at(id) : pugi::xml_node{};
    Tile tile{.value = {set.name + ":" + std::to_string(id),
                        propertyOf(node, "terrain").attribute("value").as_string(classOf(node).c_str())},
              .size = file.pair(set.node, "tilewidth", "tileheight", cellSize_),
              .offset = file.pair(set.node.child("tileoffset"), "x", "y"),
              .alignment = set.node.attribute("objectalignment").value(),
              .fillsGrid = std::string_view(set.node.attribute("tilerendersize").value()) == "grid"};
    if (tile.value.label.empty() && set.brushes.contains(id))
        tile.value.label = set.brushes.at(id).attribute("name").value();
    if (isMarkedSolid(node))
        tile.value.guess = "wall";
    pugi::xml_node image = node.child("image");
    if (!image.empty()) {
        tile.corner = file.pair(node, "x", "y");
        tile.size = file.pair(node, "width", "height", file.pair(image, "width", "height", tile.size));
    } else {
        image = set.node.child("image");
        const double margin = file.number(set.node, "margin");
        const double spacing = file.number(set.node, "spacing");
        const Vec2 pitch = tile.size + Vec2{spacing, spacing};
        const double fitting = std::floor((file.number(image, "width") - margin + spacing) / std::max(pitch.x, 1.0));
        const auto columns =
            static_cast<std::int64_t>(std::max(file.number(set.node, "columns", std::min(fitting, 1e9)), 1.0));
        const std::int64_t row = id / columns;
        tile.corner = {margin + static_cast<double>(id % columns) * pitch.x,
                       margin + static_cast<double>(row) * pitch.y};
    }
    if (tile.size.x <= 0 || tile.size.y <= 0)
        tile.size = cellSize_;
    if (const pugi::xml_attribute source = image.attribute("source"))
        tile.picture = reading_.findPicture(linkedPath(file.path(), source.value()));
    tile.collisions = collisionsOf(file, set.node, node, tile.size);
    return tile;
}

const Tile& Tilesets::at(std::uint32_t gid, pugi::xml_node user) {
    gid &= tileIdBits;
    if (const auto found = tiles_.find(gid); found != tiles_.end())
        return found->second;
    auto set = sets_.upper_bound(gid);
    if (set == sets_.begin())
        file_.refuse(user, "no tileset has the tile " + std::to_string(gid));
    --set;
    return tiles_[gid] = describe(set->second, gid - set->first);
}

bool swapsAxes(std::uint32_t gid) {
    return (gid & 0x20000000U) != 0;
}

Affine flipping(std::uint32_t gid, Vec2 tileSize, Vec2 boxSize) {
    Affine unit = Affine::scaling(1 / tileSize.x, 1 / tileSize.y);
    if (swapsAxes(gid))
        unit = Affine{{}, {0, 1}, {1, 0}} * unit;
    if ((gid & 0x80000000U) != 0)
        unit = Affine{{1, 0}, {-1, 0}, {0, 1}} * unit;
    if ((gid & 0x40000000U) != 0)
        unit = Affine{{0, 1}, {1, 0}, {0, -1}} * unit;
    return Affine::scaling(boxSize.x, boxSize.y) * unit;
}

} // namespace waywright::formats
