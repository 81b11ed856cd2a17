#pragma once

#include "document/cell_selection.h"

#include <waywright/base/result.h>
#include <waywright/draw/draw_list.h>

namespace waywright::editor {

enum class Reorientation { FlipAcross, FlipDown, TurnRight, TurnLeft };

/// Plain ground, or failing that the first terrain that the default agent type can use.
TerrainIndex erasedTerrain(const Map& map);

Stamp copyCells(const Map& map, const Surface& surface, const CellSelection& selection);
Stamp reoriented(const Stamp& stamp, Reorientation how);
/// No more than `most` pixels across or down.
draw::Raster pictureOf(const Stamp& stamp, int most);

/// What is painted, and where it may go.
struct Ink {
    TerrainIndex terrain = 0;
    const Stamp* stamp = nullptr;      ///< Repeats in both directions, in place of the terrain.
    std::vector<TerrainIndex> numbers; ///< Of the stamp's terrains in the map.
    Cell corner;                       ///< Of one copy of the stamp.
    const CellSelection* within = nullptr;

    /// What lies outside the grid is skipped.
    void paint(Surface& surface, CellRun run) const;
};

/// The map gains the stamp's terrains that it lacks.
Result<Ink> inkOf(Map& map, const Stamp& stamp, Cell corner);

/// Flips or turns the selected cells about their middle, and returns where they then lie.
std::shared_ptr<const CellSelection> reorientCells(Map& map, SurfaceIndex surface, const CellSelection& selection,
                                                   Reorientation how);

/// A stamp is kept on disk as a map, with a terrain of its own for the holes.
Result<Map> mapOfStamp(const Stamp& stamp);
Stamp stampOfMap(const Map& map);

} // namespace waywright::editor
