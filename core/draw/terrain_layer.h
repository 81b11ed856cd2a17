#pragma once

#include <waywright/draw/draw_list.h>

namespace waywright::draw {

/// Draws cells, shapes, relief and cliffs. In this file, viewports are in the surface's coordinates.
void drawTerrain(Layer& layer, const Map& map, const Surface& surface, bool isGreyscale, const Viewport& viewport);
void drawCellLines(Layer& layer, const Surface& surface, const Viewport& viewport);

/// Subsamples the cells in the viewport, one in every `stride` each way, for a raster with about a sample a pixel.
struct CellSampling {
    CellSampling(int width, int height, double cellSize, const Viewport& viewport);

    template <class ColorOfCell>
    Raster raster(bool smooth, ColorOfCell colorOf) const {
        Raster result{box,
                      (range.right - range.left + stride - 1) / stride,
                      (range.bottom - range.top + stride - 1) / stride,
                      {},
                      smooth};
        result.pixels.resize(static_cast<std::size_t>(result.width) * result.height);
        auto pixel = result.pixels.begin();
        for (int y = range.top; y < range.bottom; y += stride)
            for (int x = range.left; x < range.right; x += stride)
                *pixel++ = colorOf(Cell{x, y});
        return result;
    }

    int stride;
    CellRange range;
    Box box;
};

} // namespace waywright::draw
