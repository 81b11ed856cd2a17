#include <waywright/base/text.h>
#include <waywright/map/exchange.h>
#include <waywright/map/frame.h>

namespace waywright {

std::string describe(const SavedGuess& guess) {
    constexpr std::size_t maxNamed = 3;
    std::string text =
        guess.layer.empty() ? "Where no layer has anything, the ground" : "In the layer " + inQuotes(guess.layer);
    if (guess.values.size() > maxNamed)
        text += ", " + std::to_string(guess.values.size()) + " values such as " + inQuotes(guess.values.front());
    else
        for (const std::string& value : guess.values)
            text += ", " + inQuotes(value);
    text += guess.values.size() > 1 ? " are " : " is ";
    if (guess.terrain.empty())
        text += "left out";
    else if (guess.terrain == entityOutcomes[0])
        text += "only marked, with no wall";
    else
        text += "taken for " + guess.terrain;
    return text + ": " + guess.doubt + ".";
}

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
