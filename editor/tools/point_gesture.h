#pragma once

#include "tools/snapping.h"

namespace waywright::editor {

/// Collects world points and previews the edit that they make. If `Style::endsOnDrag` is set, dragging the first press
/// gives two points and ends on release. Otherwise each click adds a point, until a double click, a right click, Enter,
/// or a click on the first or last point.
class PointGesture : public PreviewedGesture {
public:
    struct Points {
        std::vector<Vec2> at;
        bool isDrag = false;
    };

    struct Style {
        const char* name;
        std::function<Result<EditResult>(const draw::PosedMap&, const Points&)> make;
        std::size_t minPoints = 2; ///< Fewer clicked points make no edit.
        std::size_t maxPoints = SIZE_MAX;
        bool endsOnDrag = true;
        bool repeatsFirst = false; ///< Whether a click on the first point adds it again, to close a line.
        std::function<Vec2(const Pointer&)> snap;
    };

    PointGesture(OpenMap& openMap, const Pointer& pointer, Style style);

    Result<> update(const Pointer& pointer) override;
    void finish() override;
    Next release(const Pointer& pointer) override;
    Next press(const Pointer& pointer) override;
    Next stepBack() override;
    void draw(draw::DrawList& list, const Pointer& pointer) const override;

private:
    Result<> showPoints(const Points& points);

    Style style_;
    Vec2 pressed_;
    std::vector<Vec2> fixed_;
    Points shown_;
    bool isFirstPress_ = true;
};

/// Returns a function for Style::snap that snaps on this surface.
std::function<Vec2(const Pointer&)> snappingOn(const OpenMap& open, SurfaceIndex surface);
/// Returns a rectangle between two world points, aligned with a surface's axes.
Polygon boxOn(const draw::PosedMap& posedMap, SurfaceIndex surface, Vec2 one, Vec2 other);

} // namespace waywright::editor
