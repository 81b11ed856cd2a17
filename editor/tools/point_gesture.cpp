#include "tools/point_gesture.h"

#include <waywright/base/text.h>

#include <cassert>

namespace waywright::editor {

PointGesture::PointGesture(OpenMap& openMap, const Pointer& pointer, Style style)
    : PreviewedGesture(openMap, style.name), style_(std::move(style)),
      pressed_(pointer.at), fixed_{style_.snap(pointer)} {}

Result<> PointGesture::update(const Pointer& pointer) {
    Points points{fixed_, isFirstPress_ && style_.endsOnDrag && hasDragged(pointer, pressed_)};
    if (const Vec2 next = style_.snap(pointer); next != fixed_.back())
        points.at.push_back(next);
    return points.at == shown_.at && points.isDrag == shown_.isDrag ? Result<>() : showPoints(points);
}

Result<> PointGesture::showPoints(const Points& points) {
    shown_ = points;
    Result<> shown = points.at.size() < (points.isDrag ? 2 : style_.minPoints) ? show(posedMap.map())
                                                                               : show(style_.make(posedMap, points));
    if (!shown)
        (void)show(posedMap.map());
    return shown;
}

void PointGesture::finish() {
    // Drop the point under the pointer, which was only a preview. Any error was reported when it first appeared.
    if (!shown_.isDrag)
        (void)showPoints({fixed_});
    PreviewedGesture::finish();
}

Gesture::Next PointGesture::release(const Pointer& pointer) {
    if (std::exchange(isFirstPress_, false) && !shown_.isDrag && hasDragged(pointer, pressed_))
        fixed_ = shown_.at;
    return shown_.isDrag ? Next::Finish : Next::Continue;
}

Gesture::Next PointGesture::press(const Pointer& pointer) {
    if (isFirstPress_)
        return Next::Cancel;
    const Vec2 next = style_.snap(pointer);
    if (pointer.secondary || pointer.doubleClick || next == fixed_.back())
        return Next::Finish;
    if (fixed_.size() > 2 && (next == fixed_.front() || isNear(pointer, fixed_.front()))) {
        if (style_.repeatsFirst)
            fixed_.push_back(fixed_.front());
        return Next::Finish;
    }
    fixed_.push_back(next);
    return fixed_.size() < style_.maxPoints ? Next::Continue : Next::Finish;
}

Gesture::Next PointGesture::stepBack() {
    assert(!fixed_.empty());
    fixed_.pop_back();
    return fixed_.empty() ? Next::Cancel : Next::Continue;
}

void PointGesture::draw(draw::DrawList& list, const Pointer& pointer) const {
    if (!shown_.isDrag)
        drawGuide(list, shown_.at, false);
    drawHandles(list, shown_.at, HandleStyle::Corner, pointer.pixel);
    if (shown_.at.size() > fixed_.size()) {
        const Vec2 last = shown_.at.back() - fixed_.back();
        const bool isBox = shown_.isDrag && last.x != 0 && last.y != 0;
        drawHint(list, shown_.at.back(),
                 isBox ? formatNumber(std::abs(last.x), 2) + " × " + formatNumber(std::abs(last.y), 2)
                       : formatNumber(length(last), 2));
    }
}

std::function<Vec2(const Pointer&)> snappingOn(const OpenMap& open, SurfaceIndex surface) {
    return [snapper = Snapper(open, surface)](const Pointer& pointer) { return tidy(snapper.snap(pointer)); };
}

Polygon boxOn(const draw::PosedMap& posedMap, SurfaceIndex surface, Vec2 one, Vec2 other) {
    return posedMap.placed(surface).toWorld.apply(
        cornersOf(Box::around(toLocal(posedMap, surface, one), toLocal(posedMap, surface, other))));
}

} // namespace waywright::editor
