#pragma once

#include "import/sample_matcher.h"

/// A three-way merge of the author's map and a fresh import, against the record of the last one.
namespace waywright::formats {

/// The inputs and the state of one merge. "Mine" is the author's map, and "theirs" is the fresh import.
struct Merge {
    Map& map;
    Map fresh;        ///< The new import. Its list of terrains starts with the map's.
    Vec2 freshCorner; ///< Like all corners here, it is in the file's cells.
    /// The merge base. Without one, every difference is a conflict, since nothing tells which side changed.
    const LastImport* last = nullptr;
    MergeMode mode = MergeMode::KeepEdits;
    Notes& conflicts;
    /// The top left corner of each surface that is or was imported, by id.
    std::map<std::string, Vec2> corners;

    /// Records a conflict, and returns whether the source wins it.
    bool resolveConflict(const std::string& conflict) const {
        if (mode != MergeMode::DiscardEdits)
            conflicts.push_back(conflict);
        return mode != MergeMode::KeepEdits;
    }
};

/// Returns the record of an import, which is the base of the next merge.
LastImport recordOf(const Map& fresh, Vec2 corner);

/// Merges the terrain cells. It also gives the surfaces of both maps the same extents, and fills `corners`.
/// `worldCorner` is the position of the map's world in the file.
void mergeCells(Merge& merge, Vec2 worldCorner);
/// Merges shapes, portals, markers, agents, spawners and the map's own data. Call it after mergeCells().
void mergeThings(Merge& merge);
/// Removes the floors that the source no longer has, unless the author has worked on them. Call it last.
void dropOldFloors(Merge& merge);
/// Merges a height map. `heights` must have the size of the world's grid.
void mergeHeights(Merge& merge, const CellGrid<float>& heights, Vec2 worldCorner);

/// Warns of the author's things on ground that the source no longer has. Call it before followRoomMoves().
void warnOfStrandedThings(const Map& map, Vec2 worldCorner, std::span<const RoomMove> moves, Notes& warnings);

/// Moves the author's work and the record of the last import with their rooms, before a merge. `last` must be the
/// merge's base, and `worldCorner` is the position of the map's world in the file.
void followRoomMoves(Merge& merge, LastImport& last, Vec2& worldCorner, std::span<const RoomMove> moves);

/// These implement ImportedFile::toMap() and ImportedFile::into().
ImportedMap newMapFrom(const ParsedSource& parsed, const Source& source);
ImportedMap updatedMap(const ParsedSource& parsed, const Source& source, const Map& map, MergeMode mode);

} // namespace waywright::formats
