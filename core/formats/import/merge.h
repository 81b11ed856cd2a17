#pragma once

#include <waywright/formats/import.h>
#include <waywright/formats/text_tools.h>

#include <map>

/// A three-way merge of the author's map and a fresh import, against the record of the last one.
namespace waywright::formats {

struct Merge {
    Map& map;
    Map fresh;        ///< What the file now gives. Its terrains start with the map's.
    Vec2 freshCorner; ///< In the file's cells, as all corners here are.
    /// Without one, nothing tells the author's changes from the source's, so every difference is a conflict.
    const LastImport* last = nullptr;
    MergeMode mode = MergeMode::KeepEdits;
    Notes& conflicts;
    /// Of the grid of each surface that the import has or had.
    std::map<std::string, Vec2> corners;

    /// Notes a conflict, and says whether the source wins it.
    bool contest(const std::string& conflict) const {
        if (mode != MergeMode::DiscardEdits)
            conflicts.push_back(conflict);
        return mode != MergeMode::KeepEdits;
    }
};

/// What to remember of a fresh import.
LastImport recordOf(const Map& fresh, Vec2 corner);

/// Also gives the surfaces of both maps the same grids, and fills `corners`. `worldCorner` is where the map's lies.
void mergeCells(Merge& merge, Vec2 worldCorner);
/// Shapes, portals, markers, agents, spawners and the map's own data. Call it after mergeCells().
void mergeThings(Merge& merge);
/// Those that the source no longer has, unless the author has worked on them. Call it last.
void dropOldFloors(Merge& merge);
/// `heights` are the size of the world's grid.
void mergeHeights(Merge& merge, const CellGrid<float>& heights, Vec2 worldCorner);

} // namespace waywright::formats
