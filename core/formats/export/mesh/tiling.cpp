#include "export/mesh/tiling.h"

namespace waywright::exports {
namespace {

/// Calls `visit(index, slice)` for the part of a face in each of `count` columns or rows.
template <class Visit>
void slice(HalfEdgeMesh& mesh, HalfEdge face, const Tiling& tiling, Vec2 axis, int count, double snap, Visit visit) {
    const double start = dot(axis, tiling.origin);
    double smallest = infinity;
    mesh.forEachSideOf(face, [&](HalfEdge side) { smallest = std::min(smallest, dot(axis, mesh.at(side))); });
    int index = static_cast<int>(std::clamp((smallest - start) / tiling.side, 0.0, count - 1.0));
    for (; face != none && index + 1 < count; ++index) {
        const auto [inside, outside] = mesh.cut(face, {axis, start + (index + 1) * tiling.side}, snap);
        if (inside != none)
            visit(index, inside);
        face = outside;
    }
    if (face != none)
        visit(index, face);
}

} // namespace

void cutIntoTiles(HalfEdgeMesh& mesh, const Tiling& tiling, double snap, const ProgressRange& progress) {
    assert(tiling.count() <= 0x10000);
    if (tiling.count() == 1)
        return;
    const std::vector<HalfEdge> faces = mesh.faces();
    for (std::size_t done = 0; done < faces.size(); ++done) {
        progress.step(done, faces.size());
        slice(mesh, faces[done], tiling, {1, 0}, tiling.columns, snap, [&](int column, HalfEdge strip) {
            slice(mesh, strip, tiling, {0, 1}, tiling.rows, snap, [&](int row, HalfEdge piece) {
                Label label = mesh.label(piece);
                label.tile = static_cast<std::uint16_t>(row * tiling.columns + column);
                mesh.relabel(piece, label);
            });
        });
    }
}

} // namespace waywright::exports
