#include "canvas/background_images.h"
#include "edits/stamps.h"
#include "shell/tracing/backgrounds.h"
#include "tools/selection_commands.h"

#include <waywright/map/limits.h>
#include <waywright/map/regrid.h>

#include <QJsonDocument>
#include <QJsonObject>

namespace waywright::editor {
namespace {

/// Returns the entered or selected surface if it is on the visible storey, or else the first surface of that storey.
SurfaceIndex surfaceToTrace(const OpenMap& open) {
    const draw::PosedMap& posedMap = open.posedMap();
    const auto isOnStorey = [&](SurfaceIndex surface) { return posedMap.placed(surface).storey == posedMap.storey(); };
    std::vector<std::string> wanted = idsOf(open.selection().chosen, EntityKind::Surface);
    wanted.insert(wanted.begin(), open.selection().inside);
    for (const std::string& id : wanted)
        if (const auto surface = posedMap.find(id); surface && isOnStorey(*surface))
            return *surface;
    const auto first = std::ranges::find_if(posedMap.drawn(), isOnStorey);
    return first == posedMap.drawn().end() ? open.map().worldIndex() : *first;
}

} // namespace

Result<> addBackground(OpenMap& open, const std::filesystem::path& file) {
    Background background{std::filesystem::absolute(file).lexically_normal().string()};
    const Result<QSize> pixels = measureImage(background.file);
    if (!pixels)
        return pixels.error();
    Map map = open.map();
    if (QJsonDocument::fromJson(QByteArray::fromStdString(map.unknown)).object().contains("backgrounds"))
        return Error{.cause =
                         "the map's file has a \"backgrounds\" field that Waywright cannot read; mend or rename it"};
    const Surface& surface = open.posedMap().map().surfaces[surfaceToTrace(open)];
    const Box room = Box::around(surface.border());
    background.surface = surface.kind == SurfaceKind::World ? "" : surface.id;
    background.position = room.min;
    background.pixelSize = std::min(room.size().x / pixels->width(), room.size().y / pixels->height());
    if (Result<> valid = checkBackground(background); !valid)
        return valid;
    map.backgrounds.push_back(std::move(background));
    return open.document().edit("Add Background", std::move(map));
}

Result<> checkBackground(const Background& background) {
    if (background.pixelSize >= 1 / limits::magnitude && background.pixelSize <= limits::magnitude &&
        std::max(std::abs(background.position.x), std::abs(background.position.y)) <= limits::magnitude)
        return {};
    return Error{.cause = "the image's place or scale would be past the limit"};
}

std::optional<CellRange> rangeToCover(const Map& map, const Background& background, QSize pixels) {
    const Surface& world = map.world();
    if (!background.surface.empty() && background.surface != world.id)
        return std::nullopt;
    // An overhang of less than this fraction of a cell does not add a row or column.
    constexpr double toleranceCells = 0.05;
    const auto inCells = [&](double length) { return std::clamp(length / world.cellSize, -1e8, 1e8); };
    const auto low = [&](double at) { return std::min(0, static_cast<int>(std::floor(inCells(at) + toleranceCells))); };
    const auto high = [&](double at, int cells) {
        return std::max(cells, static_cast<int>(std::ceil(inCells(at) - toleranceCells)));
    };
    const Box box = boxOf(background, pixels);
    const CellRange range{low(box.min.x), low(box.min.y), high(box.max.x, world.cells.width()),
                          high(box.max.y, world.cells.height())};
    return range == CellRange{0, 0, world.cells.width(), world.cells.height()} ? std::nullopt : std::optional(range);
}

Result<> growWorld(Map& map, const CellRange& range) {
    return regrid(map, map.worldIndex(), range, erasedTerrain(map));
}

} // namespace waywright::editor
