#pragma once

#include "document/cell_selection.h"

#include <waywright/base/result.h>
#include <waywright/draw/draw_list.h>

namespace waywright::editor {

enum class Reorientation { FlipHorizontal, FlipVertical, RotateRight, RotateLeft };

/// Returns the terrain that the eraser paints: "ground", or else the first that the default agent type can cross.
TerrainIndex erasedTerrain(const Map& map);

Stamp copyCells(const Map& map, const Surface& surface, const CellSelection& selection);
Stamp reoriented(const Stamp& stamp, Reorientation how);
/// Renders a preview whose width and height are at most `maxPixels`.
draw::Raster pictureOf(const Stamp& stamp, int maxPixels);

/// Paints runs of cells with one terrain or with a stamp. If `within` is set, only those cells are painted.
struct CellPainter {
    TerrainIndex terrain = 0;
    const Stamp* stamp = nullptr;             ///< If set, it is tiled in place of `terrain`.
    std::vector<TerrainIndex> terrainIndices; ///< The map's index for each of the stamp's terrains.
    Cell corner;                              ///< The top left cell of one tile of the stamp.
    const CellSelection* within = nullptr;

    /// Cells outside the grid are skipped.
    void paint(Surface& surface, CellRun run) const;
};

/// Makes a painter for a stamp, and adds the stamp's terrains to the map if it lacks them.
Result<CellPainter> stampPainter(Map& map, const Stamp& stamp, Cell corner);

/// Flips or rotates the selected cells about their centre, and returns the selection that covers them afterwards.
std::shared_ptr<const CellSelection> reorientCells(Map& map, SurfaceIndex surface, const CellSelection& selection,
                                                   Reorientation how);

/// A stamp is saved as a map, in which a special terrain marks the transparent cells.
Result<Map> mapOfStamp(const Stamp& stamp);
Stamp stampOfMap(const Map& map);

} // namespace waywright::editor
