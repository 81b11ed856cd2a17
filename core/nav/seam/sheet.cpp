#include "seam/sheet.h"

#include "seam/retriangulation.h"

namespace waywright::detail {
namespace {

/// Completes a table of the triangles of `other` under the centroids of `mesh`, by walking from those that it has.
void completeTable(const TriMesh& mesh, const TriMesh& other, std::vector<TriangleId>& under, Trail& trail) {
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
            const Spot between =
                trail.walk(other, {mesh.centroidOf(triangle), under[triangle]}, mesh.segment(edge).at(0.5));
            under[next] = trail.walk(other, between, mesh.centroidOf(next)).triangle;
            if (under[next] != none)
                known.push_back(next);
        }
    }
}

/// Welding moves corners a little, so a point on a wall may be just outside the ground that it was on.
Spot reachFrom(const TriMesh& mesh, Spot from, Vec2 to, Trail& trail) {
    if (const Spot spot = trail.walk(mesh, from, to))
        return spot;
    if (!trail.followPath(mesh, from.triangle, std::array{from.at, to}, none))
        return {to};
    return {to, trail.stretches().back().triangle};
}

} // namespace

Sheet::Sheet(std::span<const Member> members, std::vector<Joint> joints)
    : root_(members.front().surface), joints_(std::move(joints)) {
    const auto terrain = std::make_shared<TriMesh>();
    const auto walls = std::make_shared<NavMesh>();
    ground_ = {.mesh = walls, .terrainMesh = terrain, .sheet = this};
    Patchwork ofTerrain(*terrain);
    Patchwork ofWalls(*walls);
    for (const auto& [surface, own, toSheet] : members) {
        const bool isPlain = !own->terrainMesh && !own->terrains.empty();
        ofTerrain.add(surface, {own->terrainMesh ? own->terrainMesh.get() : own->mesh.get(), toSheet},
                      isPlain ? materialOf(own->terrains.front()) : blocked);
        ofWalls.add(surface, {own->mesh.get(), toSheet}, blocked);
        ground_.terrains.insert(ground_.terrains.end(), own->terrains.begin(), own->terrains.end());
    }
    std::ranges::sort(ground_.terrains);
    ground_.terrains.erase(std::unique(ground_.terrains.begin(), ground_.terrains.end()), ground_.terrains.end());

    for (std::size_t index = 0; index < joints_.size(); ++index) {
        const Joint& joint = joints_[index];
        ofTerrain.join(joint);
        ofWalls.join(joint);
        for (const std::size_t side : {0, 1}) {
            jointsOf_.emplace(joint.surfaces[side], index);
            if (joint.hasGroundBeyond[side])
                slitsOf_.emplace(joint.surfaces[side], std::pair(joint.cuts[side], joint.toward(joint.surfaces[side])));
        }
    }
    ofTerrain.mergeVertices();
    ofWalls.mergeVertices();
    patches_ = std::move(ofTerrain.patches);
    pieces_ = std::move(ofTerrain.pieces);

    Flood flood;
    Trail trail;
    terrainUnder_.assign(walls->triangles.size(), none);
    for (TriangleId triangle = 0; triangle < walls->triangles.size(); ++triangle)
        if (const Piece& piece = ofWalls.pieces[triangle]; !piece.isFiller) {
            const Patch& patch = patchOf(piece.surface);
            const Vec2 centroid = walls->centroidOf(triangle);
            const TriangleId found = terrainSpotAt(patch, patch.toSheet.unapply(centroid), flood).triangle;
            if (found != none && distance(terrain->nearestIn(found, centroid), centroid) <= terrain->tolerance)
                terrainUnder_[triangle] = found;
        }
    completeTable(*walls, *terrain, terrainUnder_, trail);
    retriangulate(*walls, ofWalls.touched, *terrain, terrainUnder_);
    completeTable(*walls, *terrain, terrainUnder_, trail);

    wallsUnder_.assign(terrain->triangles.size(), none);
    for (TriangleId triangle = 0; triangle < walls->triangles.size(); ++triangle)
        if (const TriangleId under = terrainUnder_[triangle];
            walls->isGround(triangle) && under != none && wallsUnder_[under] == none)
            wallsUnder_[under] =
                trail.walk(*walls, {walls->centroidOf(triangle), triangle}, terrain->centroidOf(under)).triangle;
    completeTable(*terrain, *walls, wallsUnder_, trail);
    walls->reach();
}

const Joint& Sheet::jointNear(SurfaceIndex one, SurfaceIndex other, Vec2 point) const {
    // A world may have thousands of joints, and what it holds few.
    const auto [first, last] = jointsOf_.equal_range(one == root_ ? other : one);
    const auto gapTo = [&](const auto& entry) {
        const Joint& joint = joints_[entry.second];
        const bool joinsThem = std::ranges::is_permutation(joint.surfaces, std::array{one, other});
        return joinsThem ? distance(joint.cuts[0], point) : infinity;
    };
    return joints_[std::ranges::min_element(first, last, {}, gapTo)->second];
}

std::size_t Sheet::bytes() const {
    std::size_t bytes = ground_.mesh->bytes() + ground_.terrainMesh->bytes() + pieces_.capacity() * sizeof(Piece) +
                        (terrainUnder_.capacity() + wallsUnder_.capacity()) * sizeof(TriangleId);
    for (const auto& [surface, patch] : patches_)
        bytes += patch.firstPieceOf.capacity() * sizeof(TriangleId);
    return bytes;
}

Spot Sheet::terrainSpotAt(const Patch& patch, Vec2 local, Flood& flood) const {
    const Spot own = patch.mesh->spotAt(local, flood);
    Spot nearest{patch.toSheet.apply(local)};
    double least = infinity;
    for (TriangleId piece = own ? patch.firstPieceOf[own.triangle] : none; piece != none && least > 0;
         piece = pieces_[piece].next) {
        if (!Box::around(ground_.terrainMesh->cornersOf(piece)).grown(10 * weldSnap).contains(nearest.at))
            continue;
        if (const double gap = squaredDistance(ground_.terrainMesh->nearestIn(piece, nearest.at), nearest.at);
            gap < least) {
            least = gap;
            nearest.triangle = piece;
        }
    }
    return nearest;
}

Spot Sheet::spotAt(const Location& location, Flood& flood, Trail& trail) const {
    const Patch& patch = patchOf(location.surface);
    const Vec2 point = patch.toSheet.apply(location.at);
    // A point on a cut is on the seam, not against the wall that the ground beyond the cut ends at.
    for (auto [slit, last] = slitsOf_.equal_range(location.surface); slit != last; ++slit)
        if (const auto& [cut, inward] = slit->second; distance(cut, point) <= weldSnap)
            if (const Spot beside = terrainSpotAt(patch, patch.toSheet.unapply(point + inward * (4 * weldSnap)), flood))
                if (const Spot spot = trail.walk(*ground_.mesh, toWalls(beside, trail), point))
                    return spot;
    return toWalls(terrainSpotAt(patch, location.at, flood), trail);
}

Spot Sheet::spotInGap(const Location& location, Flood& flood, Trail& trail) const {
    const Transform& toSheet = patchOf(location.surface).toSheet;
    const Vec2 point = toSheet.apply(location.at);
    for (auto [entry, last] = jointsOf_.equal_range(location.surface); entry != last; ++entry) {
        const Joint& joint = joints_[entry->second];
        const Segment& cut = joint.cutOf(location.surface);
        const double gap = joint.gap();
        if (distance(cut, point) > gap + 4 * weldSnap)
            continue;
        const Vec2 inward = joint.toward(location.surface);
        const Vec2 beside = toSheet.unapply(nearestPoint(cut, point) + inward * (4 * weldSnap));
        if (const Spot spot = trail.walk(*ground_.mesh, spotAt({location.surface, beside}, flood, trail), point))
            return spot;
    }
    return {point};
}

Spot Sheet::spotBeyond(const Location& location, Flood& flood, Trail& trail) const {
    const Vec2 point = patchOf(location.surface).toSheet.apply(location.at);
    for (auto [entry, last] = jointsOf_.equal_range(location.surface); entry != last; ++entry) {
        const Patch& patch = patchOf(joints_[entry->second].beyond(location.surface));
        if (const Spot spot = terrainSpotAt(patch, patch.toSheet.unapply(point), flood))
            return toWalls(spot, trail);
    }
    return {point};
}

Location Sheet::locationOf(Spot inWalls, Trail& trail) const {
    const Spot spot = toTerrain(inWalls, trail);
    const SurfaceIndex surface = spot ? pieces_[spot.triangle].surface : root_;
    return {surface, patchOf(surface).toSheet.unapply(inWalls.at)};
}

Spot Sheet::toTerrain(Spot inWalls, Trail& trail) const {
    if (!inWalls)
        return inWalls;
    const Spot centroid{ground_.mesh->centroidOf(inWalls.triangle), terrainUnder_[inWalls.triangle]};
    return reachFrom(*ground_.terrainMesh, centroid, inWalls.at, trail);
}

Spot Sheet::toWalls(Spot inTerrain, Trail& trail) const {
    if (!inTerrain)
        return inTerrain;
    const Spot centroid{ground_.terrainMesh->centroidOf(inTerrain.triangle), wallsUnder_[inTerrain.triangle]};
    return reachFrom(*ground_.mesh, centroid, inTerrain.at, trail);
}

} // namespace waywright::detail
