#include "wwmap/sections.h"
#include "wwmap/wwmap.h"

#include <waywright/base/text.h>
#include <waywright/map/limits.h>
#include <waywright/map/slopes.h>
#include <waywright/map/structure.h>

#include <unordered_map>

namespace waywright::formats {
namespace {

/// Reads the surfaces of one file, and limits their total number of cells.
class SurfaceReader {
public:
    SurfaceReader(const std::vector<Terrain>& terrains, Notes& warnings) : terrains_(terrains), warnings_(warnings) {
        byByte_.fill(noTerrain);
        for (std::size_t index = 0; index < terrains.size(); ++index) {
            const std::string& symbol = terrains[index].symbol;
            (symbol.size() == 1 ? byByte_[static_cast<unsigned char>(symbol[0])] : bySymbol_[symbol]) =
                static_cast<TerrainIndex>(index);
        }
    }

    Surface read(const JsonValue& json) {
        JsonFields fields(json);
        Surface surface{.id = fields.get("id").string()};
        surface.kind = static_cast<SurfaceKind>(readChoice(fields.get("kind"), surfaceKindNames));
        fields.read("parent", surface.parent);
        fields.read("position", surface.pose.position);
        fields.read("rotation", surface.pose.rotation);
        fields.read("elevation", surface.pose.elevation);
        fields.read("cellSize", surface.cellSize);
        fields.read("outline", surface.outline);
        fields.read("solid", surface.solid);
        surface.cells = readCells(json, fields);
        if (const auto heights = fields.find("heights"))
            surface.heights = readHeights(*heights, surface.cells);
        for (const JsonValue& shape : fields.list("shapes"))
            surface.shapes.push_back(readShape(shape));
        if (const auto motion = fields.find("motion"))
            surface.motion = readMotion(*motion);
        readNumberOrKeep(fields, "capacity", NumberRange::Positive, surface.capacity, warnings_);
        return withDataAndRest(std::move(surface), fields, warnings_);
    }

private:
    TerrainIndex terrainNamed(std::string_view id, const JsonValue& where) const {
        const auto index = indexOfId(terrains_, id);
        if (!index)
            where.refuse("the map has no terrain " + excerpt(id));
        return static_cast<TerrainIndex>(*index);
    }

    TerrainIndex terrainOfSymbol(std::string_view symbol) const {
        if (symbol.size() == 1)
            return byByte_[static_cast<unsigned char>(symbol[0])];
        const auto found = bySymbol_.find(symbol);
        return found == bySymbol_.end() ? noTerrain : found->second;
    }

    CellGrid<TerrainIndex> makeGrid(const JsonValue& where, std::int64_t columns, std::int64_t rows,
                                    TerrainIndex fill) {
        if (const auto size = checkGridSize(columns, rows); !size)
            where.refuse(size.error().cause);
        cellCount_ += columns * rows;
        if (cellCount_ > limits::totalCells)
            where.refuse("this takes the map past the limit of " + std::to_string(limits::totalCells) + " cells");
        return {static_cast<int>(columns), static_cast<int>(rows), fill};
    }

    CellGrid<TerrainIndex> readCells(const JsonValue& surface, JsonFields& fields) {
        const auto rows = fields.find("rows");
        const auto size = fields.find("size");
        const auto fill = fields.find("fill");
        if (!size) {
            if (!rows)
                surface.refuse(R"(a surface needs "rows" or "size")");
            return readRows(*rows);
        }
        const auto sides = size->items();
        if (sides.size() != 2)
            size->refuseAsNot("[columns, rows]");
        if (!rows)
            return makeGrid(*size, sides[0].wholeNumber(), sides[1].wholeNumber(),
                            fill ? terrainNamed(fill->string(), *fill) : terrainNamed(defaultFill, *size));
        auto cells = readRows(*rows);
        if (sides[0].wholeNumber() != cells.width() || sides[1].wholeNumber() != cells.height())
            size->refuse("this disagrees with \"rows\", which are " + std::to_string(cells.width()) + " x " +
                         std::to_string(cells.height()));
        return cells;
    }

    CellGrid<TerrainIndex> readRows(const JsonValue& json) {
        const auto rows = json.items();
        const std::size_t width = rows.empty() ? 0 : countCharacters(rows[0].string());
        auto cells = makeGrid(json, static_cast<std::int64_t>(width), std::ssize(rows), 0);
        for (int y = 0; y < cells.height(); ++y) {
            std::string_view row = rows[y].string();
            if (countCharacters(row) != width)
                rows[y].refuse("this row has " + std::to_string(countCharacters(row)) + " cells, but the first has " +
                               std::to_string(width));
            for (int x = 0; x < cells.width(); ++x) {
                const std::string_view symbol = takeCharacter(row);
                const TerrainIndex terrain = terrainOfSymbol(symbol);
                if (terrain == noTerrain)
                    rows[y].refuse("no terrain has the symbol " + excerpt(symbol) +
                                   ", found at x = " + std::to_string(x));
                cells.set({x, y}, terrain);
            }
        }
        return cells;
    }

    static CellGrid<float> readHeights(const JsonValue& json, const CellGrid<TerrainIndex>& cells) {
        const auto rows = json.items();
        if (rows.empty())
            return {};
        if (std::ssize(rows) != cells.height())
            json.refuseAsNot(std::to_string(cells.height()) + " rows, as in the grid");
        CellGrid<float> heights(cells.width(), cells.height());
        for (int y = 0; y < cells.height(); ++y) {
            const auto row = rows[y].items();
            if (std::ssize(row) != cells.width())
                rows[y].refuseAsNot(std::to_string(cells.width()) + " heights, one for each cell");
            for (int x = 0; x < cells.width(); ++x) {
                if (std::abs(row[x].number()) > limits::magnitude)
                    row[x].refuse("this is past the limit of " + formatNumber(limits::magnitude));
                heights.set({x, y}, static_cast<float>(row[x].number()));
            }
        }
        return heights;
    }

    Shape readShape(const JsonValue& json) {
        JsonFields fields(json);
        Shape shape{.id = fields.get("id").string()};
        const JsonValue terrain = fields.get("terrain");
        shape.terrain = terrainNamed(terrain.string(), terrain);
        readValue(fields.get("polygon"), shape.polygon);
        return withDataAndRest(std::move(shape), fields, warnings_);
    }

    Motion readMotion(const JsonValue& json) {
        JsonFields fields(json);
        Motion motion;
        for (const JsonValue& item : fields.get("keys").items()) {
            JsonFields keyFields(item);
            MotionKey key{.time = keyFields.get("time").number()};
            keyFields.read("position", key.position);
            keyFields.read("rotation", key.rotation);
            keyFields.read("elevation", key.elevation);
            key.unknown = keyFields.rest(warnings_);
            motion.keys.push_back(std::move(key));
        }
        fields.read("loop", motion.loop);
        motion.unknown = fields.rest(warnings_);
        return motion;
    }

    const std::vector<Terrain>& terrains_;
    Notes& warnings_;
    std::array<TerrainIndex, 256> byByte_{};
    std::unordered_map<std::string_view, TerrainIndex> bySymbol_;
    std::int64_t cellCount_ = 0;
};

} // namespace

SharedList<Surface> readSurfaces(const JsonValue& json, const std::vector<Terrain>& terrains, Notes& warnings) {
    const auto items = json.items();
    if (items.size() > limits::surfaces)
        json.refuse("there are more surfaces than the limit of " + std::to_string(limits::surfaces));
    SurfaceReader reader(terrains, warnings);
    SharedList<Surface> surfaces;
    for (const JsonValue& item : items)
        surfaces.push_back(reader.read(item));
    return surfaces;
}

} // namespace waywright::formats
