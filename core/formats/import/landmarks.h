#pragma once

#include "import/reading.h"

/// Finds where the rooms of the last import lie now. A file does not say that it has grown up or left: its tiles
/// just have other coordinates. So each import records a few tiles, which the next one looks for.
namespace waywright::formats {

/// A room whose contents lie elsewhere in the file now, or at the same place if `by` is zero.
struct RoomMove {
    int storey = 0;
    CellRange from;
    Cell by;
};

class Landmarks {
public:
    explicit Landmarks(const Reading& reading);

    std::vector<ImportedRoom> record() const;
    /// Leaves out the rooms that the file no longer has.
    std::vector<RoomMove> movesOf(std::span<const ImportedRoom> last, Notes& warnings) const;

private:
    struct Match {
        int found = 0;
        int missed = 0;

        double missRate() const { return found + missed == 0 ? 1 : static_cast<double>(missed) / (found + missed); }
    };

    std::uint16_t hashAt(int storey, Cell cell) const;
    std::vector<Landmark> chooseIn(const ImportedRoom& room) const;
    Match matchOf(const ImportedRoom& was, const ImportedRoom& now, Cell by) const;
    Cell shiftOf(const ImportedRoom& was, const ImportedRoom& now, Notes& warnings) const;

    CellRange bounds_;
    std::vector<ImportedRoom> rooms_;                  ///< Without landmarks.
    std::map<int, std::vector<std::uint16_t>> hashes_; ///< By storey: of all values in each cell, row by row.
};

} // namespace waywright::formats
