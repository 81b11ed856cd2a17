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

/// A set of selected cells on one surface. It is immutable once made.
struct CellSelection {
    enum class Mode { Replace, Add, Subtract, Intersect };

    /// Combines `before`, which may be null, with the runs that `source` visits. Returns null if no cell is left.
    static std::shared_ptr<const CellSelection> make(const Surface& surface, const CellSelection* before, Mode mode,
                                                     const std::function<void(const VisitRun&)>& source);

    /// Whether the selection was made for this surface at its present size.
    bool isOn(const Surface& other) const;
    bool contains(Cell cell) const { return mask.contains(cell) && mask.at(cell) != 0; }
    void forEachRun(const VisitRun& visit) const;

    std::string surface;
    CellGrid<std::uint8_t> mask;
    CellRange bounds;
    std::vector<Segment> outline; ///< The border of the selection, in cell units.
};

/// A pattern of cells that is painted as a whole. It has its own terrain list, so it can be used in any map.
struct Stamp {
    std::vector<Terrain> terrains;
    CellGrid<TerrainIndex> cells; ///< Indices into `terrains`. `noTerrain` is transparent.
    CellGrid<float> heights;      ///< Empty, or the size of `cells`.
};

} // namespace waywright::editor
