#pragma once

#include "import/reading.h"

/// Finds where the rooms of the last import lie now. A file does not say that it has grown up or left: its tiles
/// just have other coordinates. So each import records a few tiles, which the next one looks for.
namespace waywright::formats {

/// What became of a room of the last import, in the file's cells.
struct RoomMove {
    int storey = 0;
    CellRange from;
    Vec2 by;  ///< Whole cells, except on a lone hexagonal map.
    Box kept; ///< The ground that the room has now, as it lay before the move. Empty if the room has gone.
};

/// A lone hexagonal or staggered map is measured in its tiles, and all else in cells.
class Landmarks {
public:
    explicit Landmarks(const Reading& reading);

    std::vector<ImportedRoom> record() const;
    std::vector<RoomMove> movesOf(std::span<const ImportedRoom> last, Notes& warnings) const;

private:
    /// Has a bit for each landmark.
    struct Match {
        std::uint64_t found = 0;
        std::uint64_t missed = 0; ///< One that falls outside the room is neither.
    };

    void hashCells();
    std::size_t indexOf(Cell cell) const;
    std::vector<Landmark> chooseIn(const ImportedRoom& room) const;
    Match matchOf(const ImportedRoom& was, const ImportedRoom& now, Cell by) const;
    Cell shiftOf(const ImportedRoom& was, const ImportedRoom& now, Notes& warnings) const;

    const Reading& reading_;
    std::optional<Lattice> lattice_;
    CellRange bounds_;
    std::vector<ImportedRoom> rooms_;                  ///< As the reading's, and without landmarks.
    std::map<int, std::vector<std::uint16_t>> hashes_; ///< By storey: of all values in each cell, row by row.
};

} // namespace waywright::formats
