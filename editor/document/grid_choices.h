#pragma once

#include <memory>
#include <optional>

namespace waywright::editor {

struct CellSelection;
struct Stamp;

enum class BrushShape { Square, Round };

/// What the grid tools work with. The selection and the stamp never change, so each is compared by its address.
struct GridChoices {
    int brushSize = 1; ///< Cells across.
    BrushShape brushShape = BrushShape::Square;
    bool outlined = false;   ///< Whether rectangles and ellipses are drawn as a border, as thick as the brush.
    int heightBrushSize = 9; ///< Cells across.
    double heightStep = 0.5; ///< How far one stroke raises the middle of the brush, in units of length.
    double smoothing = 0.5;  ///< The share of the way to the mean of its neighbours that one touch takes a cell.
    std::optional<double> levelHeight; ///< Without one, levelling spreads the height at which it began.
    bool withHeights = false;          ///< Whether stamps, and commands on the selection, change heights too.
    std::shared_ptr<const CellSelection> selection; ///< Null if no cell is selected.
    std::shared_ptr<const Stamp> stamp;             ///< Painted in place of the chosen terrain, unless null.

    bool operator==(const GridChoices&) const = default;
};

} // namespace waywright::editor
