#pragma once

#include "tools/tool.h"

namespace waywright::editor {

using TerrainGrid = CellGrid<TerrainIndex>;

/// What lies outside the grid is skipped.
void paintRange(TerrainGrid& grid, const CellRange& range, TerrainIndex terrain);
/// Each cell of the line shares a side with the last, so that a line of open ground can be walked.
void paintLine(TerrainGrid& grid, Cell from, Cell to, int brushSize, TerrainIndex terrain);

/// A gesture that paints cells of the surface on which it began.
class PaintGesture : public EditGesture {
public:
    /// Where the pointer was pressed, where it was last and where it is.
    struct Drag {
        Cell first;
        Cell previous;
        Cell now;
        int brushSize = 1;
        TerrainIndex terrain = 0;
    };
    struct Style {
        const char* name;
        bool accumulates; ///< Whether each move adds to the last, or paints afresh on the map as it was.
        void (*paint)(TerrainGrid& grid, const Drag& drag);
    };

    /// With the secondary button it takes up the terrain under the pointer instead, and returns null.
    static std::unique_ptr<Gesture> begin(OpenMap& open, const Pointer& pointer, const Style& style,
                                          TerrainIndex terrain);

    PaintGesture(OpenMap& open, const Pointer& pointer, const Style& style, TerrainIndex terrain);
    Result<> update(const Pointer& pointer) override;

private:
    Cell cellUnder(const Pointer& pointer) const;

    Style style_;
    SurfaceIndex surface_;
    Transform toWorld_;
    Drag drag_;
    bool painted_ = false;
};

/// Outline the cells that a brush, or a single cell, would cover.
void previewBrush(draw::DrawList& list, const OpenMap& open, const Pointer& pointer);
void previewCell(draw::DrawList& list, const OpenMap& open, const Pointer& pointer);

} // namespace waywright::editor
