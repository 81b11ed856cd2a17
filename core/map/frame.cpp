#include <waywright/map/frame.h>

namespace waywright {

bool isSound(const Frame& frame) {
    const Affine screen = frame.toScreen * frame.plan();
    const double area = cross(screen.xAxis, screen.yAxis);
    return std::isfinite(length(screen.origin) + area + frame.origin.z + frame.scale.z) && area > 0 &&
           frame.scale.x > 0 && frame.scale.y > 0 && frame.scale.z > 0;
}

std::optional<Frame> frameOf(const Map& map) {
    for (const Source& source : map.sources) {
        if (source.height || !source.grid)
            continue;
        const Vec2 cell = source.grid->cell;
        const Vec2 scale = cell / map.world().cellSize;
        // A 2D file has no unit of height, so heights use the scale of y.
        return Frame{{source.origin.x * cell.x, source.origin.y * cell.y, 0},
                     {scale.x, scale.y, scale.y},
                     source.grid->toScreen};
    }
    return std::nullopt;
}

} // namespace waywright
