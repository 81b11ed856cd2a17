#include <waywright/nav/nearest_point_search.h>
#include <waywright/navmesh/clearance.h>
#include <waywright/navmesh/welded_mesh.h>

namespace waywright::detail {

MeshPoint NearestPointSearch::find(const BakedSurface& baked, const Location& target, double radius, double limit,
                                   std::span<const TriangleId> regions) {
    mesh_ = baked.mesh.get();
    weldedMesh_ = baked.weldedMesh;
    searched_ = weldedMesh_ ? baked.terrainMesh.get() : mesh_;
    regions_ = regions;
    target_ = toMesh(baked, target.surface).apply(target.at);
    radius_ = radius;
    limit_ = limit + mesh_->tolerance;
    best_ = {};
    // The surface's own mesh includes its blocked triangles, so the search can start from any target.
    const WeldedMember* const member = weldedMesh_ ? &weldedMesh_->memberOf(target.surface) : nullptr;
    const TriMesh& own = member ? *member->mesh : *mesh_;
    const TriangleId first = own.locate(target.at);
    seen_.reset(own.triangles.size());
    seen_.add(first);
    open_.clear();
    for (open_.push(0, first); !open_.empty() && open_.top().key < limit_;) {
        const TriangleId triangle = open_.pop().index;
        if (member)
            for (TriangleId piece = member->firstPieceOf[triangle]; piece != none;
                 piece = weldedMesh_->originOf(piece).next)
                searchTriangle(piece);
        else if (own.isGround(triangle) && isWanted(triangle))
            searchTriangle(triangle);
        for (const Edge edge : edgesOf(triangle))
            if (own.twin(edge) != none && seen_.add(own.across(edge)))
                open_.push(distance(own.nearestIn(own.across(edge), target.at), target.at), own.across(edge));
    }
    return best_;
}

bool NearestPointSearch::isWanted(TriangleId triangle) const {
    return regions_.empty() || std::ranges::binary_search(regions_, mesh_->regionOf(triangle, radius_));
}

/// Tries every candidate: the target, its projection on each offset wall and on the circle around each corner, and the
/// intersections of any two of those.
void NearestPointSearch::searchTriangle(TriangleId triangle) {
    if (radius_ == 0) {
        walls_.clear();
        return offer(searched_->ownSideOf({searched_->nearestIn(triangle, target_), triangle}), triangle);
    }
    const auto [a, b, c] = edgesOf(triangle);
    // Every point of a triangle is within its longest side over sqrt(3) of a corner, so a small one cannot hold the
    // disc.
    if (!weldedMesh_ &&
        std::max({mesh_->squaredWidth(a), mesh_->squaredWidth(b), mesh_->squaredWidth(c)}) < 2.99 * radius_ * radius_)
        return;
    if (weldedMesh_ && isTooNearWalls(triangle))
        return;
    gatherWalls(triangle);
    offer(target_, triangle);
    const double slack = 4 * radius_ * mesh_->tolerance;
    for (std::size_t index = 0; index < offsetWalls_.size(); ++index) {
        const auto [through, along] = offsetWalls_[index];
        offer(through + along * dot(target_ - through, along), triangle);
        for (const OffsetWall& other : std::span(offsetWalls_).first(index))
            if (const double sine = cross(along, other.along); std::abs(sine) > 1e-12)
                offer(through + along * (cross(other.through - through, other.along) / sine), triangle);
        for (const Vec2 corner : corners_) {
            const double aside = cross(along, corner - through);
            if (const double room = radius_ * radius_ - aside * aside; room > -slack)
                for (const double sideSign : {-1.0, 1.0})
                    offer(through + along * (dot(corner - through, along) + sideSign * std::sqrt(std::max(room, 0.0))),
                          triangle);
        }
    }
    for (std::size_t index = 0; index < corners_.size(); ++index) {
        const Vec2 corner = corners_[index];
        offer(corner + normalized(target_ - corner) * radius_, triangle);
        for (const Vec2 other : std::span(corners_).first(index)) {
            const Vec2 half = (other - corner) * 0.5;
            if (const double room = radius_ * radius_ - squaredLength(half); room > -slack && other != corner)
                for (const double sideSign : {-1.0, 1.0})
                    offer(corner + half + normalized(perpendicular(half)) * (sideSign * std::sqrt(std::max(room, 0.0))),
                          triangle);
        }
    }
}

/// Takes a triangle of a welded terrain mesh. The room changes no faster than the distance from its middle.
bool NearestPointSearch::isTooNearWalls(TriangleId triangle) {
    const Vec2 middle = searched_->centroidOf(triangle);
    double wanted = radius_;
    for (const Vec2 corner : searched_->cornersOf(triangle))
        wanted = std::min(wanted, radius_ - distance(middle, corner));
    return wanted > 0 && !fits(*mesh_, weldedMesh_->toWalls({middle, triangle}, lineWalker_), wanted);
}

void NearestPointSearch::gatherWalls(TriangleId triangle) {
    walls_.clear();
    offsetWalls_.clear();
    corners_.clear();
    const double range = radius_ + mesh_->tolerance;
    const Box around = Box::around(searched_->cornersOf(triangle)).grown(range);
    const auto matters = [&](const Segment& side) {
        return around.overlaps(Box::around(side.a, side.b)) && distance(side, target_) <= limit_ + range &&
               std::ranges::any_of(edgesOf(triangle), [&](Edge edge) {
                   return squaredDistance(searched_->segment(edge), side) <= range * range;
               });
    };
    const TriangleId seed =
        weldedMesh_ ? weldedMesh_->toWalls({searched_->nearestIn(triangle, target_), triangle}, lineWalker_).triangle
                    : triangle;
    if (seed == none)
        return;
    for (flood_.begin(mesh_->triangles.size(), seed); !flood_.done();)
        for (const Edge edge : edgesOf(flood_.take())) {
            const Segment side = mesh_->segment(edge);
            if ((mesh_->isOpen(edge) && flood_.hasSeen(mesh_->across(edge))) || !matters(side))
                continue;
            if (mesh_->isOpen(edge)) {
                flood_.add(mesh_->across(edge));
                continue;
            }
            const Vec2 along = normalized(side.b - side.a);
            walls_.push_back(side);
            offsetWalls_.push_back({side.a + perpendicular(along) * radius_, along});
            corners_.push_back(side.a);
        }
}

void NearestPointSearch::offer(Vec2 point, TriangleId triangle) {
    if (!(squaredDistance(point, target_) < limit_ * limit_) ||
        distance(searched_->nearestIn(triangle, point), point) > mesh_->tolerance)
        return;
    MeshPoint meshPoint{point, triangle};
    if (weldedMesh_) {
        // Where the mesh overlaps itself, some of the gathered walls may be on another layer.
        meshPoint = weldedMesh_->toWalls(meshPoint, lineWalker_);
        if (!fits(*mesh_, meshPoint, radius_) || !isWanted(meshPoint.triangle))
            return;
    } else {
        const double least = radius_ - mesh_->tolerance / 2;
        if (std::ranges::any_of(walls_,
                                [&](const Segment& wall) { return squaredDistance(wall, point) < least * least; }))
            return;
    }
    best_ = meshPoint;
    limit_ = distance(point, target_);
}

} // namespace waywright::detail
