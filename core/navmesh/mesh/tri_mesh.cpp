#include <waywright/navmesh/tri_mesh.h>

#include <cassert>

namespace waywright::detail {

Vec2 TriMesh::nearestIn(TriangleId triangle, Vec2 p) const {
    Vec2 nearest = p;
    double least = infinity;
    for (const Edge edge : edgesOf(triangle)) {
        const Segment side = segment(edge);
        if (orient(side.a, side.b, p) >= 0)
            continue;
        const Vec2 candidate = nearestPoint(side, p);
        if (squaredDistance(candidate, p) < least) {
            least = squaredDistance(candidate, p);
            nearest = candidate;
        }
    }
    return nearest;
}

TriangleId TriMesh::walk(TriangleId from, Vec2 p) const {
    const auto isBeyond = [&](Edge edge, Vec2 tail, Vec2 head) {
        return orient(tail, head, p) < 0 && twin(edge) != none;
    };
    const auto [a, b, c] = cornersOf(from);
    const auto [ab, bc, ca] = edgesOf(from);
    Edge exit = isBeyond(ab, a, b) ? ab : isBeyond(bc, b, c) ? bc : isBeyond(ca, c, a) ? ca : none;
    if (exit == none)
        return from;
    // This is a stochastic visibility walk. A walk that always prefers one side can loop for ever in a constrained
    // triangulation.
    auto [left, right] = segment(exit);
    for (std::uint32_t randomState = from;;) {
        randomState = randomState * 1664525U + 1013904223U;
        const Edge entry = twin(exit);
        const Vec2 corner = pointOf(apex(entry));
        const bool mayGoLeft = isBeyond(nextEdge(entry), left, corner);
        const bool mayGoRight = isBeyond(previousEdge(entry), corner, right);
        if (mayGoLeft && (!mayGoRight || randomState >> 31U == 0)) {
            exit = nextEdge(entry);
            right = corner;
        } else if (mayGoRight) {
            exit = previousEdge(entry);
            left = corner;
        } else {
            return triangleOf(entry);
        }
    }
}

TriangleId TriMesh::locate(Vec2 p) const {
    assert(!isWelded);
    p = bounds.clamp(p);
    const TriangleId hint = hints_[bins_.indexOf(bins_.binAt(p))];
    return walk(triangles[hint].corners[0] == none ? anyTriangle_ : hint, p);
}

MeshPoint TriMesh::meshPointAt(Vec2 p, FloodFill& flood) const {
    if (!bounds.grown(tolerance).contains(p))
        return {p};
    const TriangleId under = locate(p + Vec2{edgeBias, edgeBias});
    if (isGround(under))
        return {p, under};
    for (flood.begin(triangles.size(), under); !flood.done();) {
        const TriangleId triangle = flood.take();
        if (isGround(triangle))
            return {p, triangle};
        for (const Edge edge : edgesOf(triangle))
            if (twin(edge) != none && squaredDistance(segment(edge), p) <= tolerance * tolerance)
                flood.add(across(edge));
    }
    return {p};
}

Vec2 TriMesh::ownSideOf(MeshPoint meshPoint) const {
    if (edgeBias == 0 || locate(meshPoint.at + Vec2{edgeBias, edgeBias}) == meshPoint.triangle)
        return meshPoint.at;
    const auto [a, b, c] = cornersOf(meshPoint.triangle);
    const Vec2 inward = (a + b + c) / 3 - meshPoint.at;
    return meshPoint.at - Vec2{inward.x < 0 ? 4 * edgeBias : 0, inward.y < 0 ? 4 * edgeBias : 0};
}

void TriMesh::buildLocator() {
    binsWanted_ = triangles.size() / 2;
    bins_ = Bins(bounds, binsWanted_);
    anyTriangle_ = 0;
    while (triangles[anyTriangle_].corners[0] == none)
        ++anyTriangle_;
    std::vector<TriangleId> hints(bins_.count(), anyTriangle_);
    bins_.forEachUnder(bounds, [&](Cell bin) {
        const Cell before = bin.x > 0 ? Cell{bin.x - 1, bin.y} : Cell{0, std::max(bin.y - 1, 0)};
        hints[bins_.indexOf(bin)] = walk(hints[bins_.indexOf(before)], bounds.clamp(bins_.boxOf(bin).centre()));
    });
    hints_.assign(std::move(hints));
}

void TriMesh::repairLocator(std::span<const TriangleId> fresh) {
    constexpr std::uint32_t maxTrianglesPerBin = 8;
    if (triangles.size() / maxTrianglesPerBin > binsWanted_)
        return buildLocator();
    // A stale hint only lengthens a walk, so the bins under a huge sliver are not worth visiting.
    constexpr int maxBinsForOneTriangle = 4096;
    for (const TriangleId triangle : fresh) {
        anyTriangle_ = triangle;
        const auto [a, b, c] = cornersOf(triangle);
        const Box box = Box::around(std::array{a, b, c});
        const CellRange range = bins_.under(box);
        if ((range.right - range.left) * (range.bottom - range.top) > maxBinsForOneTriangle)
            continue;
        for (int y = range.top; y < range.bottom; ++y)
            for (int x = range.left; x < range.right; ++x) {
                const Vec2 centre = bounds.clamp(bins_.boxOf({x, y}).centre());
                if (orient(a, b, centre) >= 0 && orient(b, c, centre) >= 0 && orient(c, a, centre) >= 0)
                    hints_.edit(bins_.indexOf({x, y})) = triangle;
            }
    }
}

void TriMesh::catchUpWith(const TriMesh& newer) {
    bounds = newer.bounds;
    tolerance = newer.tolerance;
    edgeBias = newer.edgeBias;
    bins_ = newer.bins_;
    binsWanted_ = newer.binsWanted_;
    anyTriangle_ = newer.anyTriangle_;
    vertices.catchUpWith(newer.vertices);
    triangles.catchUpWith(newer.triangles);
    hints_.catchUpWith(newer.hints_);
}

} // namespace waywright::detail
