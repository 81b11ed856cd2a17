#include "weighted/keep_outs.h"

namespace waywright::detail {
namespace {

/// The regions are this much thinner than the radius, so that a passage that fits exactly keeps some width.
constexpr double keptShare = 0.9999;
// A sector's arc becomes chords of just over 15 degrees, which sag by 0.87% of the radius.
constexpr Vec2 sectorTurn{0.96569952, 0.25966215};
constexpr std::size_t chordsInCircle = 24;
/// Chords leave open a gap that is too narrow only if it is at least this share of the diameter.
constexpr double minPluggedShare = 0.98;

/// Visits the middle index first and then each half, so that each later cut is made in a smaller piece.
template <class Visit>
void forEachFromMiddle(std::size_t first, std::size_t end, Visit& visit) {
    if (first == end)
        return;
    const std::size_t middle = (first + end) / 2;
    visit(middle);
    forEachFromMiddle(first, middle, visit);
    forEachFromMiddle(middle + 1, end, visit);
}

} // namespace

void KeepOuts::gather(const NavMesh& walls, TriangleId start, const std::array<Vec2, 3>& corners, double radius) {
    walls_ = &walls;
    radius_ = radius;
    corners_ = corners;
    bounds_ = Box::around(corners);
    for (std::size_t side = 0; side < 3; ++side)
        rim_[side] =
            HalfPlane::behind(corners[side], normalized(perpendicular(corners[side] - corners[(side + 1) % 3])));
    regions_.clear();
    sides_.clear();
    nearWalls_.clear();
    flood(start);
    // Strips go first, since they leave only a small piece for each sector to cut up.
    for (const Edge wall : nearWalls_)
        if (faces(walls.segment(wall)))
            addRectangle(walls.segment(wall), keptShare * radius, (1 - keptShare) * radius);
    for (const Edge wall : nearWalls_)
        addSector(wall);
}

/// Errs toward yes.
bool KeepOuts::isWithin(const Segment& line, double margin) const {
    if (!Box::around(line.a, line.b).grown(std::max(margin, 0.0)).overlaps(bounds_))
        return false;
    for (const HalfPlane& side : rim_)
        if (std::min(side.signedDistance(line.a), side.signedDistance(line.b)) >= margin)
            return false;
    const auto [least, most] = std::minmax({orient(line.a, line.b, corners_[0]), orient(line.a, line.b, corners_[1]),
                                            orient(line.a, line.b, corners_[2])});
    return std::max(least, -most) < margin * distance(line.a, line.b);
}

/// A wall that faces away may be the back of a seam, where the ground continues under a deck.
bool KeepOuts::faces(const Segment& wall) const {
    const double margin = walls_->isWelded ? 4 * weldSnap * distance(wall.a, wall.b) : 0;
    return std::ranges::any_of(corners_, [&](Vec2 corner) { return orient(wall.a, wall.b, corner) > margin; });
}

bool KeepOuts::overlaps(TriangleId triangle) const {
    const std::array<Vec2, 3> other = walls_->cornersOf(triangle);
    const Vec2 inside = (corners_[0] + corners_[1] + corners_[2]) / 3;
    return std::ranges::any_of(edgesOf(triangle),
                               [&](Edge edge) { return isWithin(walls_->segment(edge), -weldSnap); }) ||
           (orient(other[0], other[1], inside) > 0 && orient(other[1], other[2], inside) > 0 &&
            orient(other[2], other[0], inside) > 0);
}

void KeepOuts::flood(TriangleId start) {
    const NavMesh& walls = *walls_;
    // Where a welded mesh overlaps itself, the walls of the other layer are not in the way.
    if (walls.isWelded)
        for (beneath_.begin(walls.triangles.size(), start); !beneath_.done();)
            for (const Edge edge : edgesOf(beneath_.take()))
                if (walls.isOpen(edge) && isWithin(walls.segment(edge), -walls.tolerance))
                    beneath_.add(walls.across(edge));
    const double squaredWidth = walls.squaredWidthFor(radius_);
    for (flood_.begin(walls.triangles.size(), start); !flood_.done();)
        for (const Edge edge : edgesOf(flood_.take())) {
            const Segment line = walls.segment(edge);
            const double squared = squaredDistance(line.a, line.b);
            const bool isPlugged = squared < squaredWidth && squared > minPluggedShare * minPluggedShare * squaredWidth;
            if ((walls.isOpen(edge) && flood_.hasSeen(walls.across(edge)) && !isPlugged) || !isWithin(line, radius_))
                continue;
            if (!walls.isOpen(edge)) {
                nearWalls_.push_back(edge);
                continue;
            }
            if (isPlugged)
                addRectangle(line, 1e-5 * radius_, 1e-5 * radius_);
            if (!walls.isWelded || beneath_.hasSeen(walls.across(edge)) || !overlaps(walls.across(edge)))
                flood_.add(walls.across(edge));
        }
}

void KeepOuts::addRectangle(const Segment& line, double ahead, double behind) {
    const Vec2 along = normalized(line.b - line.a);
    const Vec2 normal = perpendicular(along);
    sides_.insert(sides_.end(),
                  {HalfPlane::behind(line.a + normal * ahead, normal), HalfPlane::behind(line.a, -along),
                   HalfPlane::behind(line.b, along), HalfPlane::behind(line.a - normal * behind, -normal)});
    close(Box::around(line.a, line.b).grown(ahead));
}

/// Adds the sector at the wall's head, between its strip and the next wall's.
void KeepOuts::addSector(Edge wall) {
    const NavMesh& walls = *walls_;
    const Segment line = walls.segment(wall);
    const Vec2 corner = line.b;
    if (std::ranges::any_of(rim_, [&](const HalfPlane& side) { return side.signedDistance(corner) >= radius_; }))
        return;
    const Vec2 first = perpendicular(normalized(corner - line.a));
    Edge next = nextEdge(wall);
    bool juts = false;
    for (;; next = nextEdge(walls.twin(next))) {
        juts = juts || dot(first, walls.segment(next).b - corner) < -walls.tolerance;
        if (!walls.isOpen(next))
            break;
    }
    const Vec2 last = perpendicular(normalized(walls.segment(next).b - corner));
    // At the free end of a wall of zero thickness, the next wall runs straight back.
    const bool isFreeEnd = dot(first, last) < -0.999 && std::abs(cross(first, last)) < 1e-9;
    if (!juts && !isFreeEnd)
        return;

    // The ground can wind more than once round a corner of a welded mesh, which then needs the whole circle.
    const bool isSector = cross(first, last) < -1e-9 && !walls.isWelded;
    std::array<Vec2, chordsInCircle + 1> spokes{first};
    std::size_t chords = 0;
    for (bool isClosed = false; !isClosed;) {
        const Vec2 spoke = spokes[chords++];
        isClosed = isSector ? dot(spoke, last) >= sectorTurn.x : chords == chordsInCircle;
        spokes[chords] = !isClosed  ? spoke * sectorTurn.x - perpendicular(spoke) * sectorTurn.y
                         : isSector ? last
                                    : first;
    }
    const auto addChord = [&](std::size_t chord) {
        sides_.push_back(HalfPlane::behind(corner + spokes[chord] * (keptShare * radius_),
                                           normalized(spokes[chord] + spokes[chord + 1])));
    };
    forEachFromMiddle(0, chords, addChord);
    if (isSector)
        sides_.insert(sides_.end(), {HalfPlane::behind(corner, perpendicular(first)),
                                     HalfPlane::behind(corner, -perpendicular(last))});
    close(Box{corner, corner}.grown(radius_));
}

void KeepOuts::close(const Box& bounds) {
    regions_.push_back(
        {bounds, regions_.empty() ? 0 : regions_.back().endSide, static_cast<std::uint32_t>(sides_.size())});
}

} // namespace waywright::detail
