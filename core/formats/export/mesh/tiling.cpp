#include "export/mesh/tiling.h"

namespace waywright::exports {
namespace {

/// Calls `visit(index, slice)` for the part of a face in each of `count` columns or rows.
template <class Visit>
void slice(HalfEdgeMesh& mesh, Half face, const Tiling& tiling, Vec2 axis, int count, double snap, Visit visit) {
    const double start = dot(axis, tiling.origin);
    double least = infinity;
    mesh.forEachSideOf(face, [&](Half side) { least = std::min(least, dot(axis, mesh.at(side))); });
    int index = static_cast<int>(std::clamp((least - start) / tiling.side, 0.0, count - 1.0));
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

void cutIntoTiles(HalfEdgeMesh& mesh, const Tiling& tiling, double snap, const Pace& pace) {
    if (tiling.count() == 1)
        return;
    const std::vector<Half> faces = mesh.faces();
    for (std::size_t done = 0; done < faces.size(); ++done) {
        pace.step(done, faces.size());
        slice(mesh, faces[done], tiling, {1, 0}, tiling.columns, snap, [&](int column, Half strip) {
            slice(mesh, strip, tiling, {0, 1}, tiling.rows, snap, [&](int row, Half piece) {
                Label label = mesh.label(piece);
                label.tile = static_cast<std::uint16_t>(row * tiling.columns + column);
                mesh.relabel(piece, label);
            });
        });
    }
}

} // namespace waywright::exports
