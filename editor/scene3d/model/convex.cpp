#include "scene3d/model/convex.h"

#include <map>

namespace waywright::editor {
namespace {

/// Clips a convex polygon to the half-plane on the right of a line.
Polygon clipToRight(const Polygon& convex, const Segment& line) {
    Polygon kept;
    if (line.a == line.b)
        return convex;
    bool anyInside = false;
    for (std::size_t index = 0; index < convex.size(); ++index) {
        const Segment edge = edgeOf(convex, index);
        const double from = orient(line.a, line.b, edge.a);
        const double to = orient(line.a, line.b, edge.b);
        anyInside = anyInside || from > 1e-9 * squaredDistance(line.a, line.b);
        if (from >= 0)
            kept.push_back(edge.a);
        if (from * to < 0)
            kept.push_back(edge.at(from / (from - to)));
    }
    return anyInside ? kept : Polygon();
}

double xAt(const Segment& edge, double y) {
    return std::lerp(edge.a.x, edge.b.x, (y - edge.a.y) / (edge.b.y - edge.a.y));
}

/// Returns the sorted y values of all vertices and edge crossings, which bound the bands of the decomposition.
std::vector<double> bandLimits(const Polygon& polygon) {
    std::vector<double> limits;
    for (std::size_t index = 0; index < polygon.size(); ++index) {
        limits.push_back(polygon[index].y);
        for (std::size_t other = 0; other < index; ++other)
            if (const auto along = crossing(edgeOf(polygon, index), edgeOf(polygon, other)))
                limits.push_back(edgeOf(polygon, index).at(*along).y);
    }
    std::ranges::sort(limits);
    limits.erase(std::unique(limits.begin(), limits.end()), limits.end());
    return limits;
}

std::vector<Polygon> trapezoidsOf(const Polygon& polygon) {
    const std::vector<double> limits = bandLimits(polygon);
    std::vector<Polygon> pieces;
    std::map<std::pair<std::size_t, std::size_t>, std::size_t> lastBetween;
    for (std::size_t band = 1; band < limits.size(); ++band) {
        const double top = limits[band - 1];
        const double bottom = limits[band];
        const double middle = (top + bottom) / 2;
        std::vector<std::pair<double, std::size_t>> crossings;
        for (std::size_t index = 0; index < polygon.size(); ++index)
            if (const Segment edge = edgeOf(polygon, index); (edge.a.y < middle) != (edge.b.y < middle))
                crossings.emplace_back(xAt(edge, middle), index);
        std::ranges::sort(crossings);
        for (std::size_t index = 1; index < crossings.size(); index += 2) {
            const Segment left = edgeOf(polygon, crossings[index - 1].second);
            const Segment right = edgeOf(polygon, crossings[index].second);
            std::size_t& last =
                lastBetween.try_emplace({crossings[index - 1].second, crossings[index].second}, pieces.size())
                    .first->second;
            if (last == pieces.size() || pieces[last].back().y != top) {
                last = pieces.size();
                pieces.push_back({{xAt(left, top), top}, {xAt(right, top), top}, {}, {}});
            }
            pieces[last][2] = {xAt(right, bottom), bottom};
            pieces[last][3] = {xAt(left, bottom), bottom};
        }
    }
    // Where two edges meet, rounding may leave a tiny edge that points the wrong way.
    for (Polygon& piece : pieces) {
        const double minWidth = 1e-9 * length(Box::around(piece).size());
        if (piece[2].x - piece[3].x < minWidth)
            piece.pop_back();
        if (piece[1].x - piece[0].x < minWidth)
            piece.erase(piece.begin());
    }
    std::erase_if(pieces, [](const Polygon& piece) { return piece.size() < 3; });
    return pieces;
}

} // namespace

std::vector<Polygon> convexPieces(const Polygon& polygon) {
    if (!isConvex(polygon))
        return trapezoidsOf(polygon);
    return {signedArea(polygon) > 0 ? polygon : Polygon(polygon.rbegin(), polygon.rend())};
}

Polygon intersection(Polygon convex, const Polygon& other) {
    for (std::size_t index = 0; index < other.size() && !convex.empty(); ++index)
        convex = clipToRight(convex, edgeOf(other, index));
    return convex;
}

void subtract(std::vector<Polygon>& pieces, const Polygon& convex) {
    const Box bounds = Box::around(convex);
    for (std::size_t at = pieces.size(); at-- > 0;) {
        if (!bounds.overlaps(Box::around(pieces[at])) || intersection(pieces[at], convex).empty())
            continue;
        Polygon rest = std::move(pieces[at]);
        pieces.erase(pieces.begin() + static_cast<std::ptrdiff_t>(at));
        for (std::size_t index = 0; index < convex.size(); ++index) {
            const Segment edge = edgeOf(convex, index);
            if (edge.a == edge.b)
                continue;
            if (Polygon outside = clipToRight(rest, {edge.b, edge.a}); !outside.empty())
                pieces.push_back(std::move(outside));
            rest = clipToRight(rest, edge);
        }
    }
}

} // namespace waywright::editor
