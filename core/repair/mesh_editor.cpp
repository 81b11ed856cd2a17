// The drafts of a MeshEditor. Its geometry is in delaunay.cpp.

#include "mesh_editor.h"

#include <waywright/geometry/polygon.h>
#include <waywright/repair/predicates.h>

namespace waywright::detail {

bool MeshEditor::adopt(const TriMesh& mesh) {
    freeTriangles_ = freeVertices_ = {};
    triangleAt_.assign(mesh.vertices.size(), none);
    // Triangles that all turn one way, inside a simple outer edge, cover it exactly once.
    int outerEdges = 0;
    for (TriangleId triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
        if (mesh.triangles[triangle].corners[0] == none) {
            freeTriangles_.add(triangle);
            continue;
        }
        if (const auto [a, b, c] = mesh.cornersOf(triangle); orientation(a, b, c) <= 0)
            return false;
        for (const Edge edge : edgesOf(triangle)) {
            triangleAt_[mesh.tail(edge)] = triangle;
            if (mesh.twin(edge) != none)
                continue;
            const auto [a, b] = mesh.segment(edge);
            const Box inside = mesh.bounds.grown(4096 * mesh.tolerance);
            if ((a.x != b.x && a.y != b.y) || orientation(a, b, inside.min) <= 0 || orientation(a, b, inside.max) <= 0)
                return false;
            ++outerEdges;
        }
    }
    for (VertexId vertex = 0; vertex < mesh.vertices.size(); ++vertex)
        if (triangleAt_[vertex] == none)
            freeVertices_.add(vertex);
        else if (flushed(mesh.vertices[vertex]) != mesh.vertices[vertex])
            return false;
    return outerEdges == 4;
}

void MeshEditor::begin(TriMesh& mesh) {
    mesh_ = &mesh;
    drafts_.clear();
    originals_.clear();
    discarded_.clear();
    removedVertices_.clear();
}

void MeshEditor::beginWithBox(TriMesh& mesh, const Box& box, std::size_t verticesToCome) {
    assert(mesh.triangles.size() == 0 && mesh.vertices.size() == 0);
    freeTriangles_ = freeVertices_ = {};
    triangleAt_.clear();
    begin(mesh);
    // The spare triangles are for the holes that borders make.
    const std::size_t triangles = 2 * verticesToCome + 16;
    mesh.vertices.reserve(verticesToCome + 4);
    mesh.triangles.reserve(triangles);
    triangleAt_.reserve(verticesToCome + 4);
    drafts_.reserve(triangles);
    for (const Vec2 corner : cornersOf(box))
        newVertex(flushed(corner));
    const TriangleId first = newTriangle();
    const TriangleId second = newTriangle();
    write(first, {0, 1, 3}, {{{}, {edgeAt(second, 2)}, {}}});
    write(second, {1, 2, 3}, {{{}, {}, {edgeAt(first, 1)}}});
}

void MeshEditor::introduce(Edge edge) {
    triangleAt_[mesh_->tail(edge)] = triangleAt_[mesh_->head(edge)] = triangleOf(edge);
}

void MeshEditor::draft(TriangleId triangle) {
    if (isDraft(triangle))
        return;
    const Triangle old = mesh_->triangles[triangle];
    Triangle drafted{old.corners, old.twins, old.areaType * 0x010101U, old.areaType, 0, draftLevel, 0};
    for (const Edge edge : edgesOf(triangle)) {
        triangleAt_[mesh_->tail(edge)] = triangle;
        const Edge twin = mesh_->twin(edge);
        if (twin == none)
            continue;
        const Triangle& other = mesh_->triangles[triangleOf(twin)];
        const bool isOtherDraft = other.level == draftLevel;
        const bool isCliff = isOtherDraft ? (other.links & bitOf(twin)) != 0 : mesh_->isCliff(edge);
        if (isOtherDraft ? isBorder(twin) : isCliff || other.areaType != old.areaType)
            drafted.open |= bitOf(edge);
        if (isCliff)
            drafted.links |= bitOf(edge);
    }
    mesh_->triangles.edit(triangle) = drafted;
    drafts_.push_back(triangle);
    originals_.push_back(old);
}

/// Every triangle whose area type a new or lost border changes has a corner at the end of such a border.
void MeshEditor::draftAround(VertexId vertex) {
    findSpoke(vertex, [&](Edge spoke) {
        draft(triangleOf(spoke));
        return false;
    });
}

MeshEditor::Side MeshEditor::sideAt(Edge edge) const {
    const Triangle& triangle = mesh_->triangles[triangleOf(edge)];
    assert(triangle.level == draftLevel);
    return {triangle.twins[sideOf(edge)], (triangle.open & bitOf(edge)) != 0, (triangle.links & bitOf(edge)) != 0,
            static_cast<AreaType>(triangle.node >> 8 * sideOf(edge))};
}

/// Also makes the edge the twin of its twin.
void MeshEditor::setSide(Edge edge, const Side& side) {
    Triangle& triangle = mesh_->triangles.edit(triangleOf(edge));
    const unsigned index = sideOf(edge);
    triangle.twins[index] = side.twin;
    triangle.open = (triangle.open & ~bitOf(edge)) | static_cast<unsigned>(side.isBorder) << index;
    triangle.links = (triangle.links & ~bitOf(edge)) | static_cast<unsigned>(side.isCliff) << index;
    triangle.node = (triangle.node & ~(255U << 8 * index)) | std::uint32_t{side.areaType} << 8 * index;
    if (side.twin != none)
        mesh_->triangles.edit(triangleOf(side.twin)).twins[sideOf(side.twin)] = edge;
}

/// Both of the edge's triangles must be drafts, here and in the next two.
Border MeshEditor::borderAt(Edge edge) const {
    const Side side = sideAt(edge);
    return {mesh_->tail(edge), mesh_->head(edge), sideAt(side.twin).areaType, side.areaType, side.isCliff};
}

void MeshEditor::markBorder(Edge edge, const Border& border) {
    const Edge twin = mesh_->twin(edge);
    if (twin == none)
        return;
    setSide(edge, {twin, true, border.isCliff, border.right});
    setSide(twin, {edge, true, border.isCliff, border.left});
}

void MeshEditor::unmarkBorder(Edge edge) {
    setSide(edge, {mesh_->twin(edge)});
    setSide(mesh_->twin(edge), {edge});
}

TriangleId MeshEditor::newTriangle() {
    if (!discarded_.empty()) {
        const TriangleId triangle = discarded_.back();
        discarded_.pop_back();
        return triangle;
    }
    const TriangleId triangle = freeTriangles_.take(mesh_->triangles);
    mesh_->triangles.edit(triangle).level = draftLevel;
    drafts_.push_back(triangle);
    return triangle;
}

VertexId MeshEditor::newVertex(Vec2 point) {
    const VertexId vertex = freeVertices_.take(mesh_->vertices);
    mesh_->vertices.edit(vertex) = point;
    triangleAt_.resize(mesh_->vertices.size(), none);
    return vertex;
}

void MeshEditor::write(TriangleId triangle, const std::array<VertexId, 3>& corners, const std::array<Side, 3>& sides) {
    mesh_->triangles.edit(triangle).corners = corners;
    for (unsigned side = 0; side < 3; ++side) {
        triangleAt_[corners[side]] = triangle;
        setSide(edgeAt(triangle, side), sides[side]);
    }
}

void MeshEditor::discard(TriangleId triangle) {
    mesh_->triangles.edit(triangle) = {.level = draftLevel};
    discarded_.push_back(triangle);
}

/// Floods the drafts with the area types of the borders and the finished triangles round them.
bool MeshEditor::assignAreaTypes() {
    constexpr std::uint32_t assigned = 1U << 24U;
    claims_.clear();
    std::size_t outerClaims = 0;
    for (const TriangleId triangle : drafts_) {
        if (mesh_->triangles[triangle].corners[0] == none)
            continue;
        mesh_->triangles.edit(triangle).node &= assigned - 1;
        for (const Edge edge : edgesOf(triangle))
            if (const Side side = sideAt(edge); side.twin == none) {
                claims_.emplace_back(triangle, blocked);
                std::swap(claims_[outerClaims++], claims_.back());
            } else if (side.isBorder) {
                claims_.emplace_back(triangle, side.areaType);
            } else if (!isDraft(triangleOf(side.twin))) {
                claims_.emplace_back(triangle, mesh_->triangles[triangleOf(side.twin)].areaType);
            }
    }
    // The outer edge claims first, so that whatever goes wrong, no ground reaches it.
    std::ranges::reverse(claims_);
    bool agree = true;
    while (!claims_.empty()) {
        const auto [id, areaType] = claims_.back();
        claims_.pop_back();
        Triangle& triangle = mesh_->triangles.edit(id);
        if ((triangle.node & assigned) != 0) {
            agree = agree && triangle.areaType == areaType;
            continue;
        }
        triangle.node |= assigned;
        triangle.areaType = areaType;
        for (const Edge edge : edgesOf(id))
            if (!isBorder(edge) && mesh_->twin(edge) != none && isDraft(mesh_->across(edge)))
                claims_.emplace_back(mesh_->across(edge), areaType);
    }
    return agree;
}

bool MeshEditor::commit(MeshPatch& patch) {
    const bool agree = assignAreaTypes();
    for (const TriangleId id : drafts_) {
        Triangle& triangle = mesh_->triangles.edit(id);
        unsigned open = 0;
        for (const Edge edge : edgesOf(id)) {
            const Edge twin = mesh_->twin(edge);
            if (twin == none)
                continue;
            if (mesh_->isGround(id) && mesh_->isGround(triangleOf(twin)) && (triangle.links & bitOf(edge)) == 0)
                open |= bitOf(edge);
            if (!agree && !isDraft(triangleOf(twin))) {
                std::uint8_t& theirs = mesh_->triangles.edit(triangleOf(twin)).open;
                theirs = (open & bitOf(edge)) != 0 ? theirs | bitOf(twin) : theirs & ~bitOf(twin);
            }
        }
        triangle = {triangle.corners, triangle.twins, none, triangle.areaType, static_cast<std::uint8_t>(open)};
        if (triangle.corners[0] == none)
            freeTriangles_.add(id);
        else
            patch.added.push_back(id);
    }
    patch.removed.insert(patch.removed.end(), originals_.begin(), originals_.end());
    for (const VertexId vertex : removedVertices_)
        freeVertices_.add(vertex);
    return agree;
}

} // namespace waywright::detail
