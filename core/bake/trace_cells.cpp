#include "bake_input.h"

namespace waywright::detail {

Outline traceCells(const BakeInput& input, const CellRange& range) {
    Outline outline;
    if (range.empty())
        return outline;
    std::array<AreaType, 256> areaTypes{};
    for (std::size_t terrain = 0; terrain < noTerrain; ++terrain)
        areaTypes[terrain] = input.areaTypeFor(static_cast<TerrainIndex>(terrain));

    const SlopedCells cells(input.map, input.surface);
    const double size = input.surface.cellSize;
    const auto width = static_cast<std::size_t>(range.right - range.left);
    std::vector<AreaType> above(width + 2, blocked);
    std::vector<AreaType> below(width + 2, blocked);
    std::vector<VertexId> runDown(width + 1, none);
    for (int y = range.top; y <= range.bottom; ++y) {
        above.swap(below);
        const std::span row = std::span(below).subspan(1, width);
        if (y < range.bottom) {
            cells.readRow({range.left, y}, row);
            std::ranges::transform(row, row.begin(), [&](TerrainIndex terrain) { return areaTypes[terrain]; });
        } else {
            std::ranges::fill(row, blocked);
        }
        VertexId runRight = none;
        for (std::size_t x = 0; x <= width; ++x) {
            const AreaType northWest = above[x];
            const AreaType northEast = above[x + 1];
            const AreaType southWest = below[x];
            const AreaType southEast = below[x + 1];
            if ((northWest == northEast && southWest == southEast) ||
                (northWest == southWest && northEast == southEast))
                continue;
            const auto corner = static_cast<VertexId>(outline.points.size());
            outline.points.push_back({(range.left + static_cast<double>(x)) * size, y * size});
            if (northWest != southWest)
                outline.borders.push_back(Border::between(runRight, corner, northWest, southWest));
            if (northWest != northEast)
                outline.borders.push_back(Border::between(runDown[x], corner, northEast, northWest));
            runRight = runDown[x] = corner;
        }
    }
    return outline;
}

} // namespace waywright::detail
