#pragma once

#include <waywright/map/map.h>

#include <functional>

namespace waywright::editor {

/// The cells of row `y` from `left` up to but not including `right`.
struct CellRun {
    int y = 0;
    int left = 0;
    int right = 0;
};

using VisitRun = std::function<void(CellRun)>;

/// Some cells of one surface.
struct CellSelection {
    enum class Mode { Replace, Add, Subtract, Intersect };

    /// Combines `before`, which may be null, with the runs that `source` visits. Null if no cell is left.
    static std::shared_ptr<const CellSelection> make(const Surface& surface, const CellSelection* before, Mode mode,
                                                     const std::function<void(const VisitRun&)>& source);

    /// Whether it was made for this surface at its present size.
    bool isOn(const Surface& other) const;
    bool contains(Cell cell) const { return mask.contains(cell) && mask.at(cell) != 0; }
    void forEachRun(const VisitRun& visit) const;

    std::string surface;
    CellGrid<std::uint8_t> mask;
    CellRange bounds;
    std::vector<Segment> outline; ///< In cells.
};

/// Cells to paint as a whole, apart from any map.
struct Stamp {
    std::vector<Terrain> terrains;
    CellGrid<TerrainIndex> cells; ///< `noTerrain` where it leaves the ground alone.
    CellGrid<float> heights;      ///< Empty, or the size of `cells`.
};

} // namespace waywright::editor
