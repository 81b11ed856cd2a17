#pragma once

#include "import/parsed_source.h"

/// Finds where the rooms of the last import are now. A file does not record that it was extended up or to the left; its
/// tiles just get other coordinates. So each import records a few tiles as samples, and the next one searches for the
/// offset at which they match (template matching).
namespace waywright::formats {

/// How a room has moved since the last import, in the file's cells.
struct RoomMove {
    int storey = 0;
    CellRange from;
    Vec2 by;  ///< The offset. It is in whole cells, except on a single hexagonal map.
    Box kept; ///< The room's present extent, moved back by `by`. It is empty if the room is gone.
};

/// Chooses and matches samples. A single hexagonal or staggered map is measured in tiles, and any other in cells.
class SampleMatcher {
public:
    explicit SampleMatcher(const ParsedSource& parsed);

    std::vector<ImportedRoom> record() const;
    std::vector<RoomMove> movesOf(std::span<const ImportedRoom> last, Notes& warnings) const;

private:
    /// The result of trying one offset, with one bit for each sample.
    struct Match {
        std::uint64_t found = 0;
        std::uint64_t missed = 0; ///< A sample that falls outside the room is in neither mask.
    };

    void hashCells();
    std::size_t indexOf(Cell cell) const;
    std::vector<SampleTile> chooseIn(const ImportedRoom& room) const;
    Match matchOf(const ImportedRoom& was, const ImportedRoom& now, Cell by) const;
    Cell shiftOf(const ImportedRoom& was, const ImportedRoom& now, Notes& warnings) const;

    const ParsedSource& parsed_;
    std::optional<StaggeredGrid> staggeredGrid_;
    CellRange bounds_;
    std::vector<ImportedRoom> rooms_;                  ///< The source's rooms, in order and without samples.
    std::map<int, std::vector<std::uint16_t>> hashes_; ///< A hash of each cell's values, by storey, row by row.
};

} // namespace waywright::formats
