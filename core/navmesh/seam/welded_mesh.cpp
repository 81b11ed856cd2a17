#include "seam/mesh_stitcher.h"
#include "seam/retriangulation.h"

#include <waywright/base/sort.h>
#include <waywright/navmesh/welded_mesh.h>

#include <cassert>

namespace waywright::detail {
namespace {

/// `under` maps each triangle of `mesh` to the triangle of `other` under its centroid. This fills in the missing
/// entries by walking from neighbours that are known.
void completeTable(const TriMesh& mesh, const TriMesh& other, std::vector<TriangleId>& under, LineWalker& lineWalker) {
    std::vector<TriangleId> known;
    for (TriangleId triangle = 0; triangle < under.size(); ++triangle)
        if (under[triangle] != none)
            known.push_back(triangle);
    while (!known.empty()) {
        const TriangleId triangle = known.back();
        known.pop_back();
        for (const Edge edge : edgesOf(triangle)) {
            if (!mesh.isOpen(edge) || under[mesh.across(edge)] != none)
                continue;
            const TriangleId next = mesh.across(edge);
            const MeshPoint between =
                lineWalker.walk(other, {mesh.centroidOf(triangle), under[triangle]}, mesh.segment(edge).at(0.5));
            under[next] = lineWalker.walk(other, between, mesh.centroidOf(next)).triangle;
            if (under[next] != none)
                known.push_back(next);
        }
    }
}

/// Welding moves corners slightly, so a point on a wall may end up just outside the mesh. This walk tolerates that.
MeshPoint reachFrom(const TriMesh& mesh, MeshPoint from, Vec2 to, LineWalker& lineWalker) {
    if (const MeshPoint meshPoint = lineWalker.walk(mesh, from, to))
        return meshPoint;
    if (!lineWalker.followPath(mesh, from.triangle, std::array{from.at, to}, none))
        return {to};
    return {to, lineWalker.stretches().back().triangle};
}

} // namespace

WeldedMesh::WeldedMesh(std::span<const Member> members, std::vector<SeamJoint> joints)
    : root_(members.front().surface), joints_(std::move(joints)) {
    const auto terrain = std::make_shared<TriMesh>();
    const auto walls = std::make_shared<NavMesh>();
    baked_ = {.mesh = walls, .terrainMesh = terrain, .weldedMesh = this};
    MeshStitcher terrainStitcher(*terrain);
    MeshStitcher wallStitcher(*walls);
    for (const auto& [surface, own, toWelded] : members) {
        const bool isPlain = !own->terrainMesh && !own->terrains.empty();
        terrainStitcher.add(surface, {own->terrainMesh ? own->terrainMesh.get() : own->mesh.get(), toWelded},
                            isPlain ? areaTypeOf(own->terrains.front()) : blocked);
        wallStitcher.add(surface, {own->mesh.get(), toWelded}, blocked);
        baked_.terrains.insert(baked_.terrains.end(), own->terrains.begin(), own->terrains.end());
    }
    detail::sort(baked_.terrains);
    baked_.terrains.erase(std::unique(baked_.terrains.begin(), baked_.terrains.end()), baked_.terrains.end());

    for (std::size_t index = 0; index < joints_.size(); ++index) {
        const SeamJoint& joint = joints_[index];
        terrainStitcher.join(joint);
        wallStitcher.join(joint);
        for (const std::size_t side : {0, 1}) {
            jointsOf_.emplace(joint.surfaces[side], index);
            if (joint.hasGroundBeyond[side])
                slitsOf_.emplace(joint.surfaces[side], std::pair(joint.cuts[side], joint.toward(joint.surfaces[side])));
        }
    }
    terrainStitcher.mergeVertices();
    wallStitcher.mergeVertices();
    members_ = std::move(terrainStitcher.members);
    pieces_ = std::move(terrainStitcher.pieces);

    FloodFill flood;
    LineWalker lineWalker;
    terrainUnder_.assign(walls->triangles.size(), none);
    for (TriangleId triangle = 0; triangle < walls->triangles.size(); ++triangle)
        if (const TriangleOrigin& piece = wallStitcher.pieces[triangle]; !piece.isFiller) {
            const WeldedMember& member = memberOf(piece.surface);
            const Vec2 centroid = walls->centroidOf(triangle);
            const TriangleId found = terrainMeshPointAt(member, member.toWelded.unapply(centroid), flood).triangle;
            if (found != none && distance(terrain->nearestIn(found, centroid), centroid) <= terrain->tolerance)
                terrainUnder_[triangle] = found;
        }
    completeTable(*walls, *terrain, terrainUnder_, lineWalker);
    retriangulate(*walls, wallStitcher.touched, *terrain, terrainUnder_);
    completeTable(*walls, *terrain, terrainUnder_, lineWalker);

    wallsUnder_.assign(terrain->triangles.size(), none);
    for (TriangleId triangle = 0; triangle < walls->triangles.size(); ++triangle)
        if (const TriangleId under = terrainUnder_[triangle];
            walls->isGround(triangle) && under != none && wallsUnder_[under] == none)
            wallsUnder_[under] =
                lineWalker.walk(*walls, {walls->centroidOf(triangle), triangle}, terrain->centroidOf(under)).triangle;
    completeTable(*terrain, *walls, wallsUnder_, lineWalker);
    walls->connectivity();
}

const SeamJoint& WeldedMesh::jointNear(SurfaceIndex one, SurfaceIndex other, Vec2 point) const {
    // The root may have thousands of joints, and the other surface has few.
    const auto [first, last] = jointsOf_.equal_range(one == root_ ? other : one);
    assert(first != last);
    const auto gapTo = [&](const auto& entry) {
        const SeamJoint& joint = joints_[entry.second];
        const bool joinsThem = std::ranges::is_permutation(joint.surfaces, std::array{one, other});
        return joinsThem ? distance(joint.cuts[0], point) : infinity;
    };
    return joints_[std::ranges::min_element(first, last, {}, gapTo)->second];
}

std::size_t WeldedMesh::bytes() const {
    std::size_t bytes = baked_.mesh->bytes() + baked_.terrainMesh->bytes() +
                        pieces_.capacity() * sizeof(TriangleOrigin) +
                        (terrainUnder_.capacity() + wallsUnder_.capacity()) * sizeof(TriangleId);
    for (const auto& [surface, member] : members_)
        bytes += member.firstPieceOf.capacity() * sizeof(TriangleId);
    return bytes;
}

MeshPoint WeldedMesh::terrainMeshPointAt(const WeldedMember& member, Vec2 local, FloodFill& flood) const {
    const MeshPoint own = member.mesh->meshPointAt(local, flood);
    MeshPoint nearest{member.toWelded.apply(local)};
    double least = infinity;
    for (TriangleId piece = own ? member.firstPieceOf[own.triangle] : none; piece != none && least > 0;
         piece = pieces_[piece].next) {
        if (!Box::around(baked_.terrainMesh->cornersOf(piece)).grown(10 * weldSnap).contains(nearest.at))
            continue;
        if (const double gap = squaredDistance(baked_.terrainMesh->nearestIn(piece, nearest.at), nearest.at);
            gap < least) {
            least = gap;
            nearest.triangle = piece;
        }
    }
    return nearest;
}

MeshPoint WeldedMesh::meshPointAt(const Location& location, FloodFill& flood, LineWalker& lineWalker) const {
    const WeldedMember& member = memberOf(location.surface);
    const Vec2 point = member.toWelded.apply(location.at);
    // A point on a cut belongs to the seam, and not to the wall at which the ground behind the cut ends.
    for (auto [slit, last] = slitsOf_.equal_range(location.surface); slit != last; ++slit)
        if (const auto& [cut, inward] = slit->second; distance(cut, point) <= weldSnap)
            if (const MeshPoint beside =
                    terrainMeshPointAt(member, member.toWelded.unapply(point + inward * (4 * weldSnap)), flood))
                if (const MeshPoint meshPoint = lineWalker.walk(*baked_.mesh, toWalls(beside, lineWalker), point))
                    return meshPoint;
    return toWalls(terrainMeshPointAt(member, location.at, flood), lineWalker);
}

MeshPoint WeldedMesh::meshPointInGap(const Location& location, FloodFill& flood, LineWalker& lineWalker) const {
    const Transform& toWelded = memberOf(location.surface).toWelded;
    const Vec2 point = toWelded.apply(location.at);
    for (auto [entry, last] = jointsOf_.equal_range(location.surface); entry != last; ++entry) {
        const SeamJoint& joint = joints_[entry->second];
        const Segment& cut = joint.cutOf(location.surface);
        const double gap = joint.gap();
        if (distance(cut, point) > gap + 4 * weldSnap)
            continue;
        const Vec2 inward = joint.toward(location.surface);
        const Vec2 beside = toWelded.unapply(nearestPoint(cut, point) + inward * (4 * weldSnap));
        if (const MeshPoint meshPoint =
                lineWalker.walk(*baked_.mesh, meshPointAt({location.surface, beside}, flood, lineWalker), point))
            return meshPoint;
    }
    return {point};
}

MeshPoint WeldedMesh::meshPointBeyond(const Location& location, FloodFill& flood, LineWalker& lineWalker) const {
    const Vec2 point = memberOf(location.surface).toWelded.apply(location.at);
    for (auto [entry, last] = jointsOf_.equal_range(location.surface); entry != last; ++entry) {
        const WeldedMember& member = memberOf(joints_[entry->second].beyond(location.surface));
        if (const MeshPoint meshPoint = terrainMeshPointAt(member, member.toWelded.unapply(point), flood))
            return toWalls(meshPoint, lineWalker);
    }
    return {point};
}

Location WeldedMesh::locationOf(MeshPoint inWalls, LineWalker& lineWalker) const {
    const MeshPoint meshPoint = toTerrain(inWalls, lineWalker);
    const SurfaceIndex surface = meshPoint ? pieces_[meshPoint.triangle].surface : root_;
    return {surface, memberOf(surface).toWelded.unapply(inWalls.at)};
}

MeshPoint WeldedMesh::toTerrain(MeshPoint inWalls, LineWalker& lineWalker) const {
    if (!inWalls)
        return inWalls;
    const MeshPoint centroid{baked_.mesh->centroidOf(inWalls.triangle), terrainUnder_[inWalls.triangle]};
    return reachFrom(*baked_.terrainMesh, centroid, inWalls.at, lineWalker);
}

MeshPoint WeldedMesh::toWalls(MeshPoint inTerrain, LineWalker& lineWalker) const {
    if (!inTerrain)
        return inTerrain;
    const MeshPoint centroid{baked_.terrainMesh->centroidOf(inTerrain.triangle), wallsUnder_[inTerrain.triangle]};
    return reachFrom(*baked_.mesh, centroid, inTerrain.at, lineWalker);
}

} // namespace waywright::detail
