#include <waywright/geometry/segment.h>

namespace waywright {

double squaredDistance(const Segment& first, const Segment& second) {
    if (crossing(first, second))
        return 0;
    return std::min({squaredDistance(first, second.a), squaredDistance(first, second.b),
                     squaredDistance(second, first.a), squaredDistance(second, first.b)});
}

std::optional<double> crossing(const Segment& first, const Segment& second) {
    const double before = orient(second.a, second.b, first.a);
    const double after = orient(second.a, second.b, first.b);
    if (before * after >= 0 || orient(first.a, first.b, second.a) * orient(first.a, first.b, second.b) >= 0)
        return std::nullopt;
    return before / (before - after);
}

std::optional<std::pair<double, double>> clip(const Segment& segment, const Box& box) {
    double enter = 0;
    double leave = 1;
    for (const auto axis : {&Vec2::x, &Vec2::y}) {
        const double start = segment.a.*axis;
        const double step = segment.b.*axis - start;
        if (step == 0) {
            if (start < box.min.*axis || start > box.max.*axis)
                return std::nullopt;
            continue;
        }
        const double atMin = (box.min.*axis - start) / step;
        const double atMax = (box.max.*axis - start) / step;
        enter = std::max(enter, std::min(atMin, atMax));
        leave = std::min(leave, std::max(atMin, atMax));
    }
    if (enter > leave)
        return std::nullopt;
    return std::pair{enter, leave};
}

} // namespace waywright
