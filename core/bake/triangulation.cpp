#include "triangulation.h"

#include "indexed_cdt.h"

#include <cassert>
#include <unordered_map>
#include <unordered_set>

namespace waywright::detail {

using namespace cgal;

namespace {

std::uint64_t keyOfEnds(VertexId tail, VertexId head) {
    return static_cast<std::uint64_t>(tail) << 32U | head;
}

} // namespace

struct Triangulation::State : IndexedCdt {
    std::vector<Border> newBorders; ///< The borders added since the last write. Some may have been split since.
    std::vector<VertexId> touched;
    std::vector<VertexId> justFreed;
    std::vector<VertexId> freeVertices;
    std::vector<TriangleId> freeTriangles;
    std::unordered_set<std::uint64_t> cliffs; ///< Keyed by keyOfEnds(), in the border's direction.
    FloodFill flood;
    VisitedSet survivors;

    void noteBorder(const Border& border) {
        newBorders.push_back(border);
        if (border.isCliff)
            cliffs.insert(keyOfEnds(border.tail, border.head));
    }

    bool isCliff(Face face, unsigned side) const {
        if (cliffs.empty() || !face->is_constrained(edgeOfSide(side)))
            return false;
        const VertexId a = cornersOf(face)[side];
        const VertexId b = cornersOf(face)[(side + 1) % 3];
        return cliffs.contains(keyOfEnds(a, b)) || cliffs.contains(keyOfEnds(b, a));
    }

    /// The face on the right of the edge from `tail` to `head`, and CGAL's number for that edge.
    std::optional<Cdt::Edge> edgeBetween(VertexId tail, VertexId head) const {
        Face face;
        int edge = 0;
        if (vertices[tail] == Vertex() || vertices[head] == Vertex() ||
            !cdt.is_edge(vertices[tail], vertices[head], face, edge))
            return std::nullopt;
        const Cdt::Edge found{face, edge};
        return face->vertex(Cdt::ccw(edge)) == vertices[tail] ? found : cdt.mirror_edge(found);
    }

    VertexId number(Vertex vertex) {
        VertexId& id = vertex->info().id;
        if (id == none && freeVertices.empty()) {
            id = static_cast<VertexId>(vertices.size());
            vertices.push_back(vertex);
        } else if (id == none) {
            id = freeVertices.back();
            freeVertices.pop_back();
            vertices[id] = vertex;
        }
        touched.push_back(id);
        return id;
    }

    static std::array<VertexId, 3> cornersOf(Face face) {
        return {face->vertex(0)->info().id, face->vertex(1)->info().id, face->vertex(2)->info().id};
    }

    Triangle flatten(Face face) const {
        Triangle triangle{.corners = cornersOf(face), .areaType = face->info().areaType};
        for (unsigned side = 0; side < 3; ++side) {
            const Face other = face->neighbor(edgeOfSide(side));
            if (cdt.is_infinite(other))
                continue;
            triangle.twins[side] = edgeAt(other->info().id, sideOfEdge(other->index(face)));
            if (triangle.areaType != blocked && other->info().areaType != blocked && !isCliff(face, side))
                triangle.open |= 1U << side;
        }
        return triangle;
    }

    std::vector<Face> changedFaces(const TriMesh& mesh);
    std::vector<TriangleId> replacedTriangles(const TriMesh& mesh, std::span<const Face> changed);
    bool assignAreaTypes(const TriMesh& mesh, std::span<const Face> changed, std::span<const TriangleId> replaced);
    bool isChanged(Face face) const { return face->info().visit == visit; }
};

Triangulation::Triangulation(const Box& frame, const Outline& outline) : state_(std::make_unique<State>()) {
    state_->insertPoints(frame, outline.points);
    state_->newBorders.reserve(outline.borders.size());
    for (const Border& border : outline.borders) {
        state_->cdt.insert_constraint(state_->vertices[border.tail], state_->vertices[border.head]);
        state_->noteBorder(border);
    }
}

Triangulation::~Triangulation() = default;

VertexId Triangulation::addVertex(Vec2 point, VertexId near) {
    const Vertex hint = state_->vertices[near];
    return state_->number(state_->cdt.insert({point.x, point.y}, hint == Vertex() ? Face() : hint->face()));
}

void Triangulation::removeVertexIfUnused(VertexId vertex) {
    Vertex& handle = state_->vertices[vertex];
    if (handle == Vertex() || state_->cdt.are_there_incident_constraints(handle))
        return;
    auto neighbour = state_->cdt.incident_vertices(handle);
    for (std::size_t left = handle->degree(); left > 0; --left, ++neighbour)
        state_->touched.push_back(neighbour->info().id);
    state_->cdt.remove(std::exchange(handle, {}));
    state_->justFreed.push_back(vertex);
}

void Triangulation::addBorder(const Border& border) {
    assert(border.tail != none && border.head != none);
    state_->cdt.insert_constraint(state_->vertices[border.tail], state_->vertices[border.head]);
    state_->noteBorder(border);
    state_->touched.insert(state_->touched.end(), {border.tail, border.head});
}

void Triangulation::removeBorder(const Border& border) {
    if (const auto edge = state_->edgeBetween(border.tail, border.head))
        state_->cdt.remove_constrained_edge(edge->first, edge->second);
    if (border.isCliff)
        state_->cliffs.erase(keyOfEnds(border.tail, border.head));
    state_->touched.insert(state_->touched.end(), {border.tail, border.head});
}

VertexId Triangulation::splitBorder(const Border& border, Vec2 point) {
    const Point exact{point.x, point.y};
    const auto edge = state_->edgeBetween(border.tail, border.head);
    const bool isOnIt =
        edge && CGAL::collinear(state_->vertices[border.tail]->point(), exact, state_->vertices[border.head]->point());
    if (!isOnIt)
        removeBorder(border);
    else if (border.isCliff)
        state_->cliffs.erase(keyOfEnds(border.tail, border.head));
    const VertexId middle = isOnIt ? state_->number(state_->cdt.insert(exact, Cdt::EDGE, edge->first, edge->second))
                                   : addVertex(point, border.tail);
    for (const Border& half : {border.withEnds(border.tail, middle), border.withEnds(middle, border.head)})
        isOnIt ? state_->noteBorder(half) : addBorder(half);
    return middle;
}

void Triangulation::writeAll(TriMesh& mesh) {
    State& state = *state_;
    state.assignMissingIds();
    ++state.visit;
    std::vector<Face> faces;
    std::vector<Face> stack;
    faces.reserve(state.cdt.number_of_faces());
    const auto fill = [&](Face seed, AreaType areaType) {
        state.fillRegion(seed, stack, [&](Face face) {
            face->info().id = static_cast<TriangleId>(faces.size());
            face->info().areaType = areaType;
            faces.push_back(face);
        });
    };
    for (const Border& border : state.newBorders)
        if (const auto edge = state.edgeBetween(border.tail, border.head)) {
            fill(edge->first, border.right);
            if (border.left != blocked)
                fill(edge->first->neighbor(edge->second), border.left);
        }
    for (const Face face : state.cdt.finite_face_handles())
        fill(face, blocked);

    std::vector<Triangle> triangles;
    triangles.reserve(faces.size());
    for (const Face face : faces)
        triangles.push_back(state.flatten(face));
    mesh.triangles.assign(std::move(triangles));
    std::vector<Vec2> points(state.vertices.size());
    std::ranges::transform(state.vertices, points.begin(), pointOf);
    mesh.vertices.assign(std::move(points));
}

void Triangulation::forgetEdits() {
    State& state = *state_;
    state.freeVertices.insert(state.freeVertices.end(), state.justFreed.begin(), state.justFreed.end());
    state.justFreed.clear();
    state.touched = {};
    state.newBorders = {};
}

/// Returns the faces round the touched vertices, and the connected faces that no longer match the mesh.
std::vector<Face> Triangulation::State::changedFaces(const TriMesh& mesh) {
    ++visit;
    std::vector<Face> changed;
    const auto add = [&](Face face) {
        if (!isChanged(face) && !cdt.is_infinite(face)) {
            face->info().visit = visit;
            changed.push_back(face);
        }
    };
    std::ranges::sort(touched);
    touched.erase(std::unique(touched.begin(), touched.end()), touched.end());
    for (const VertexId vertex : touched) {
        if (vertex == none || vertices[vertex] == Vertex())
            continue;
        const auto first = cdt.incident_faces(vertices[vertex]);
        auto face = first;
        do
            add(face);
        while (++face != first);
    }
    for (std::size_t done = 0; done < changed.size(); ++done)
        for (int edge = 0; edge < 3; ++edge)
            if (const Face next = changed[done]->neighbor(edge);
                next->info().id == none || mesh.triangles[next->info().id].corners != cornersOf(next))
                add(next);
    return changed;
}

/// Returns the mesh's triangles inside the ring of unchanged ones that surrounds the changed faces.
std::vector<TriangleId> Triangulation::State::replacedTriangles(const TriMesh& mesh, std::span<const Face> changed) {
    survivors.reset(mesh.triangles.size());
    flood.begin(mesh.triangles.size());
    for (const Face face : changed)
        for (int edge = 0; edge < 3; ++edge)
            if (const Face next = face->neighbor(edge); !isChanged(next) && !cdt.is_infinite(next)) {
                survivors.add(next->info().id);
                flood.add(mesh.across(edgeAt(next->info().id, sideOfEdge(next->index(face)))));
            }
    std::vector<TriangleId> replaced;
    while (!flood.done()) {
        replaced.push_back(flood.take());
        for (const Edge edge : edgesOf(replaced.back()))
            if (mesh.twin(edge) != none && !survivors.has(mesh.across(edge)))
                flood.add(mesh.across(edge));
    }
    return replaced;
}

/// Gives the changed faces their area types by flood fill. Returns false if the borders round them disagree.
bool Triangulation::State::assignAreaTypes(const TriMesh& mesh, std::span<const Face> changed,
                                           std::span<const TriangleId> replaced) {
    std::unordered_map<std::uint64_t, AreaType> onRightOf;
    for (const TriangleId triangle : replaced)
        for (const Edge edge : edgesOf(triangle))
            if (const AreaType areaType = mesh.triangles[triangle].areaType;
                mesh.twin(edge) != none &&
                (mesh.triangles[mesh.across(edge)].areaType != areaType || mesh.isCliff(edge)))
                onRightOf[keyOfEnds(mesh.tail(edge), mesh.head(edge))] = areaType;
    for (const Border& border : newBorders) {
        onRightOf[keyOfEnds(border.tail, border.head)] = border.right;
        onRightOf[keyOfEnds(border.head, border.tail)] = border.left;
    }

    // Until it gets a triangle, a changed face's id is `none` if it has no area type yet, and otherwise 0.
    for (const Face face : changed)
        face->info().id = none;
    std::vector<std::pair<Face, AreaType>> claims;
    for (const Face face : changed)
        for (unsigned side = 0; side < 3; ++side) {
            if (face->is_constrained(edgeOfSide(side))) {
                const auto corners = cornersOf(face);
                const auto known = onRightOf.find(keyOfEnds(corners[side], corners[(side + 1) % 3]));
                if (known == onRightOf.end())
                    return false;
                claims.emplace_back(face, known->second);
            } else if (const Face next = face->neighbor(edgeOfSide(side)); !isChanged(next)) {
                claims.emplace_back(face, cdt.is_infinite(next) ? blocked : next->info().areaType);
            }
        }
    while (!claims.empty()) {
        const auto [face, areaType] = claims.back();
        claims.pop_back();
        if (face->info().id != none) {
            if (face->info().areaType != areaType)
                return false;
            continue;
        }
        face->info().id = 0;
        face->info().areaType = areaType;
        for (int edge = 0; edge < 3; ++edge)
            if (!face->is_constrained(edge) && isChanged(face->neighbor(edge)))
                claims.emplace_back(face->neighbor(edge), areaType);
    }
    return true;
}

bool Triangulation::writeChanges(TriMesh& mesh, MeshPatch& patch) {
    State& state = *state_;
    const std::vector<Face> changed = state.changedFaces(mesh);
    const std::vector<TriangleId> replaced = state.replacedTriangles(mesh, changed);
    const std::size_t before = mesh.triangles.size() - state.freeTriangles.size();
    if (before + changed.size() != state.cdt.number_of_faces() + replaced.size() ||
        !state.assignAreaTypes(mesh, changed, replaced))
        return false;

    for (const TriangleId triangle : replaced) {
        patch.removed.push_back(std::exchange(mesh.triangles.edit(triangle), {}));
        state.freeTriangles.push_back(triangle);
    }
    for (const Face face : changed) {
        if (state.freeTriangles.empty())
            state.freeTriangles.push_back(mesh.triangles.grow());
        patch.added.push_back(face->info().id = state.freeTriangles.back());
        state.freeTriangles.pop_back();
    }
    for (const Face face : changed) {
        const Triangle triangle = mesh.triangles.edit(face->info().id) = state.flatten(face);
        for (unsigned side = 0; side < 3; ++side)
            if (const Edge twin = triangle.twins[side]; twin != none)
                mesh.triangles.edit(triangleOf(twin)).twins[sideOf(twin)] = edgeAt(face->info().id, side);
    }
    mesh.vertices.grow(static_cast<std::uint32_t>(state.vertices.size()) - mesh.vertices.size());
    for (const VertexId vertex : state.touched)
        if (vertex != none && state.vertices[vertex] != Vertex())
            mesh.vertices.edit(vertex) = pointOf(state.vertices[vertex]);
    mesh.repairLocator(std::span(patch.added).last(changed.size()));
    forgetEdits();
    return true;
}

} // namespace waywright::detail
