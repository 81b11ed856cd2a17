#include <waywright/map/engine_frame.h>

namespace waywright {

Result<EngineFrame> EngineFrame::of(const Frame& source, Axes axes, std::optional<double> scale) {
    if (axes > Axes::ScreenYUp)
        return Error{{}, {}, "the axes are unknown"};
    if (scale && !(*scale >= 1e-9 && *scale <= 1e9))
        return Error{{}, {}, "the scale must be from 1e-9 to 1e9"};
    EngineFrame engine;
    engine.axes_ = axes;
    constexpr double pixelsPerUnit = 32;
    const double factor = scale.value_or(engine.is2d() ? pixelsPerUnit : 1);
    const bool isOnSource = !scale && axes != Axes::Map && source != Frame{};
    const Frame frame = isOnSource ? source : Frame{.scale = {factor, factor, factor}};
    engine.plan_ = engine.is2d() ? frame.toScreen * frame.plan() : frame.plan();
    engine.inverse_ = engine.plan_.inverse();
    engine.zOrigin_ = frame.origin.z;
    engine.zScale_ = frame.scale.z;
    // The smaller singular value.
    const Vec2 x = engine.plan_.xAxis;
    const Vec2 y = engine.plan_.yAxis;
    engine.scale_ = (length({x.x + y.y, x.y - y.x}) - length({x.x - y.y, x.y + y.x})) / 2;
    return engine;
}

Vec3 EngineFrame::toMap(Vec3 point) const {
    const Vec3 own = unarranged(point);
    const Vec2 at = inverse_(own.xy());
    return {at.x, at.y, (own.z - zOrigin_) / zScale_};
}

Place EngineFrame::placeAt(Vec3 point) const {
    const Vec3 at = toMap(point);
    return {{}, at.xy(), is2d() && point.z == 0 ? std::nullopt : std::optional(at.z)};
}

Vec3 EngineFrame::arranged(Vec2 at, double height) const {
    switch (axes_) {
    case Axes::YUp:
        return {at.x, height, at.y};
    case Axes::YUpLeftHanded:
        return {-at.x, height, at.y};
    case Axes::ScreenYUp:
        return {at.x, -at.y, height};
    default:
        return {at.x, at.y, height};
    }
}

Vec3 EngineFrame::unarranged(Vec3 point) const {
    // Each arrangement is its own inverse.
    return arranged(point.xy(), point.z);
}

} // namespace waywright
