#include "mesh_editor.h"

#include <waywright/base/sort.h>
#include <waywright/repair/triangulator.h>

namespace waywright::detail {
namespace {

/// The position of a cell of a 65,536 x 65,536 grid along a Hilbert curve.
std::uint32_t hilbertIndexOf(std::uint32_t x, std::uint32_t y) {
    std::uint32_t index = 0;
    for (unsigned bit = 16; bit-- > 0;) {
        const std::uint32_t right = x >> bit & 1U;
        const std::uint32_t lower = y >> bit & 1U;
        index = index * 4 + (3 * right ^ lower);
        if (lower == 0) {
            const std::uint32_t mirror = 0 - right;
            x = std::exchange(y, x ^ mirror) ^ mirror;
        }
    }
    return index;
}

/// Inserts the points in rounds that each have several times as many as the last, and follow a Hilbert curve.
/// Scattering keeps the flips few, and the curve keeps the walks short (Amenta, Choi and Rote). Returns the points'
/// vertices.
std::vector<VertexId> insertAll(MeshEditor& editor, const Box& box, std::span<const Vec2> points) {
    constexpr std::size_t maxUnsorted = 48;
    const double scale = 65535 / std::max(box.size().x, box.size().y);
    std::vector<std::pair<std::uint64_t, std::uint32_t>> order(points.size());
    for (std::uint32_t index = 0; index < points.size(); ++index) {
        order[index].second = index;
        if (points.size() <= maxUnsorted)
            continue;
        const Vec2 cell = (box.clamp(points[index]) - box.min) * scale;
        const std::uint64_t round = 32 - std::countl_zero((index + 1) * 0x9e3779b9U) / 3;
        order[index].first =
            round << 32U | hilbertIndexOf(static_cast<std::uint32_t>(cell.x), static_cast<std::uint32_t>(cell.y));
    }
    sort(order);
    std::vector<VertexId> vertices(points.size());
    VertexId near = 0;
    for (const auto& [key, index] : order)
        near = vertices[index] = editor.addVertex(box.clamp(points[index]), near);
    return vertices;
}

/// Samples each region once, in its fattest triangle, so that rounding cannot give it two area types.
std::vector<AreaType> sampleRegions(const TriMesh& plane, const MeshEditor& editor, const NodedGround& ground) {
    std::vector<AreaType> areaTypes(plane.triangles.size());
    std::vector<std::uint8_t> isSeen(areaTypes.size());
    std::vector<TriangleId> region;
    for (TriangleId seed = 0; seed < areaTypes.size(); ++seed) {
        if (plane.triangles[seed].corners[0] == none || std::exchange(isSeen[seed], 1) != 0)
            continue;
        double fattest = -infinity;
        Vec2 sample;
        region.assign(1, seed);
        for (std::size_t done = 0; done < region.size(); ++done) {
            const auto [a, b, c] = plane.cornersOf(region[done]);
            if (const double fatness = orient(a, b, c) / (distance(a, b) + distance(a, c)); fatness > fattest) {
                fattest = fatness;
                sample = (a + b + c) / 3;
            }
            for (const Edge edge : edgesOf(region[done]))
                if (plane.twin(edge) != none && !editor.isBorder(edge) &&
                    std::exchange(isSeen[plane.across(edge)], 1) == 0)
                    region.push_back(plane.across(edge));
        }
        const AreaType areaType = ground.areaTypeAt(sample);
        for (const TriangleId triangle : region)
            areaTypes[triangle] = areaType;
    }
    return areaTypes;
}

Outline ownOverlay(const NodedGround& ground) {
    Outline outline;
    if (ground.links.empty())
        return outline;
    TriMesh plane;
    MeshEditor editor;
    editor.beginWithBox(plane, ground.window, ground.points.size());
    const std::vector<VertexId> vertices = insertAll(editor, ground.window, ground.points);
    for (const auto& [a, b] : ground.links)
        editor.addBorder({vertices[a], vertices[b]});

    const std::vector<AreaType> areaTypes = sampleRegions(plane, editor, ground);
    outline.points.assign(plane.vertices.data(), plane.vertices.data() + plane.vertices.size());
    for (TriangleId triangle = 0; triangle < areaTypes.size(); ++triangle)
        for (const Edge edge : edgesOf(triangle)) {
            if (!editor.isBorder(edge))
                continue;
            Border border{plane.tail(edge), plane.head(edge), areaTypes[plane.across(edge)], areaTypes[triangle]};
            if (!runsForward(plane.segment(edge), border.left, border.right))
                continue;
            border.isCliff = border.left != blocked && ground.isCliff(plane.segment(edge));
            if (border.isCliff || border.left != border.right)
                outline.borders.push_back(border);
        }
    return outline;
}

/// Drops the unused slots, and numbers the triangles region by region, with the walkable ones first.
void compact(TriMesh& mesh) {
    std::vector<TriangleId> renamed(mesh.triangles.size(), none);
    std::vector<Triangle> triangles;
    triangles.reserve(renamed.size());
    FloodFill flood;
    flood.begin(renamed.size());
    for (const bool isGround : {true, false})
        for (TriangleId seed = 0; seed < renamed.size(); ++seed) {
            if (mesh.triangles[seed].corners[0] == none || mesh.isGround(seed) != isGround)
                continue;
            for (flood.add(seed); !flood.done();) {
                const TriangleId triangle = flood.take();
                renamed[triangle] = static_cast<TriangleId>(triangles.size());
                triangles.push_back(mesh.triangles[triangle]);
                for (const Edge edge : edgesOf(triangle))
                    if (mesh.isOpen(edge))
                        flood.add(mesh.across(edge));
            }
        }
    for (Triangle& triangle : triangles)
        for (Edge& twin : triangle.twins)
            if (twin != none)
                twin = edgeAt(renamed[triangleOf(twin)], sideOf(twin));
    mesh.triangles.assign(std::move(triangles));
    mesh.vertices.shrinkToFit();
}

void ownTriangulate(const Box& frame, const Outline& outline, bool withFeet, TriMesh& mesh) {
    MeshEditor editor;
    editor.beginWithBox(mesh, frame, outline.points.size());
    const std::vector<VertexId> vertices = insertAll(editor, frame, outline.points);
    for (const Border& border : outline.borders)
        editor.addBorder(border.withEnds(vertices[border.tail], vertices[border.head]));
    // There is nothing to fall back on if the borders disagree, and the mesh is sound even then.
    MeshPatch patch;
    editor.commit(patch);
    if (withFeet) {
        editor.begin(mesh);
        addFeet(planFeet(mesh), editor);
        editor.commit(patch);
    }
    compact(mesh);
}

} // namespace

const Triangulator ownTriangulator{ownOverlay, ownTriangulate};

} // namespace waywright::detail
