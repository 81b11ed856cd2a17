#include "weighted/convex_cells.h"

#include <waywright/base/sort.h>
#include <waywright/navmesh/mesh_points.h>

namespace waywright::detail {
namespace {

constexpr std::uint32_t firstCutLine = 4;

template <class T>
std::uint32_t countOf(const std::vector<T>& items) {
    return static_cast<std::uint32_t>(items.size());
}

} // namespace

void ConvexCells::begin(const BakedSurface& baked, const TriMesh& mesh, double radius, bool erodes, const Tolls& tolls,
                        SurfaceIndex surface) {
    baked_ = &baked;
    mesh_ = &mesh;
    radius_ = radius;
    erodes_ = erodes && radius > 0;
    snap_ = mesh.tolerance / 4;
    zones_.clear();
    for (const Tolls::Zone& zone : tolls.zones())
        if (zone.surface == surface)
            zones_.push_back(&zone);
    cuts_.reset(mesh.triangles.size());
    cells_.clear();
    corners_.clear();
    gates_.clear();
    zoneLinks_.clear();
}

std::uint32_t ConvexCells::cellAt(MeshPoint meshPoint) {
    const Cut cut = cutOf(meshPoint.triangle);
    std::uint32_t nearest = none;
    // An agent may stand a little nearer to a wall than its radius.
    double least = 0.02 * radius_ + weldSnap;
    for (std::uint32_t index = cut.firstCell; index < cut.endCell; ++index) {
        const std::span corners = cornersOf(cells_[index]);
        double squared = infinity;
        bool isInside = true;
        for (Vec2 before = corners.back().at; const Corner& corner : corners) {
            isInside = isInside && orient(before, corner.at, meshPoint.at) >= 0;
            squared = std::min(squared, squaredDistance(Segment{before, corner.at}, meshPoint.at));
            before = corner.at;
        }
        if (isInside)
            return index;
        if (squared < least * least) {
            least = std::sqrt(squared);
            nearest = index;
        }
    }
    return nearest;
}

template <class Wanted>
void ConvexCells::listSides(const Cut& cut, Wanted wanted) {
    for (std::uint32_t index = cut.firstCell; index < cut.endCell; ++index) {
        const Cell& each = cells_[index];
        for (std::uint32_t tail = each.firstCorner; tail < each.endCorner; ++tail)
            if (wanted(corners_[tail].line))
                sides_.push_back(
                    {corners_[tail].line, index, tail, tail + 1 < each.endCorner ? tail + 1 : each.firstCorner});
    }
}

ConvexCells::Cut ConvexCells::cutOf(TriangleId triangle) {
    if (cuts_.has(triangle))
        return cuts_.get(triangle, {});
    const std::array<Vec2, 3> corners = mesh_->cornersOf(triangle);
    pieceCorners_.clear();
    for (unsigned side = 0; side < 3; ++side)
        pieceCorners_.push_back({corners[side], side, !erodes_ && startsAtWall(*mesh_, edgeAt(triangle, side))});
    pieces_.assign(1, {triangle, 0, 3});
    nextLine_ = firstCutLine;
    if (erodes_) {
        MeshPoint inside{mesh_->centroidOf(triangle), triangle};
        if (mesh_ != baked_->mesh.get())
            inside = inWallMesh(*baked_, inside, lineWalker_);
        if (inside) {
            keepOuts_.gather(*baked_->mesh, inside.triangle, corners, radius_);
            for (const KeepOuts::Region& region : keepOuts_.regions())
                cutAlong(region.bounds, keepOuts_.sidesOf(region), nullptr);
        } else {
            pieces_.clear();
        }
    }
    for (const Tolls::Zone* zone : zones_)
        if (const Box bounds = Box{zone->at, zone->at}.grown(zone->radius); bounds.overlaps(Box::around(corners))) {
            zoneSides_.clear();
            zone->appendSides(zoneSides_);
            cutAlong(bounds, zoneSides_, zone);
        }

    const Cut cut{countOf(cells_), countOf(cells_) + countOf(pieces_), false};
    for (const Cell& piece : pieces_) {
        const std::uint32_t first = countOf(corners_);
        corners_.insert(corners_.end(), pieceCorners_.begin() + piece.firstCorner,
                        pieceCorners_.begin() + piece.endCorner);
        cells_.push_back({triangle, first, countOf(corners_), piece.zones});
    }
    cuts_.set(triangle, cut);
    return cut;
}

void ConvexCells::cutAlong(const Box& bounds, std::span<const HalfPlane> sides, const Tolls::Zone* zone) {
    for (std::size_t index = pieces_.size(); index-- > 0;) {
        Cell piece = pieces_[index];
        Box around;
        for (std::uint32_t corner = piece.firstCorner; corner < piece.endCorner; ++corner)
            around.add(pieceCorners_[corner].at);
        if (!around.overlaps(bounds))
            continue;
        const std::size_t piecesBefore = pieces_.size();
        const std::size_t cornersBefore = pieceCorners_.size();
        if (!carve(piece, sides)) {
            pieces_.resize(piecesBefore);
            pieceCorners_.resize(cornersBefore);
        } else if (zone) {
            zoneLinks_.push_back({zone, std::exchange(piece.zones, countOf(zoneLinks_))});
            pieces_[index] = piece;
        } else {
            pieces_[index] = pieces_.back();
            pieces_.pop_back();
        }
    }
}

/// Shrinks the piece to its part inside the region, and adds the offcuts as pieces. Returns false if there is no such
/// part.
bool ConvexCells::carve(Cell& piece, std::span<const HalfPlane> sides) {
    for (const HalfPlane& side : sides)
        if (std::all_of(pieceCorners_.begin() + piece.firstCorner, pieceCorners_.begin() + piece.endCorner,
                        [&](const Corner& corner) { return side.signedDistance(corner.at) >= -snap_; }))
            return false;
    for (const HalfPlane& side : sides) {
        heights_.clear();
        double lowest = 0;
        double highest = 0;
        for (std::uint32_t corner = piece.firstCorner; corner < piece.endCorner; ++corner) {
            const double height = side.signedDistance(pieceCorners_[corner].at);
            heights_.push_back(std::abs(height) <= snap_ ? 0 : height);
            lowest = std::min(lowest, heights_.back());
            highest = std::max(highest, heights_.back());
        }
        if (lowest == 0)
            return false;
        if (highest == 0)
            continue;
        pieces_.push_back(partOf(piece, 1, nextLine_));
        piece = partOf(piece, -1, nextLine_ + 1);
        nextLine_ += 2;
    }
    return true;
}

/// Returns the part of the piece in which `heights_` have this sign.
ConvexCells::Cell ConvexCells::partOf(const Cell& piece, double sign, std::uint32_t line) {
    Cell part{piece.triangle, countOf(pieceCorners_), 0, piece.zones};
    for (std::size_t index = 0; index < heights_.size(); ++index) {
        const std::size_t next = index + 1 == heights_.size() ? 0 : index + 1;
        const Corner corner = pieceCorners_[piece.firstCorner + index];
        const double here = sign * heights_[index];
        const double there = sign * heights_[next];
        if (here >= 0)
            pieceCorners_.push_back({corner.at, here == 0 && there < 0 ? line : corner.line, corner.isOnWall});
        if (here * there < 0)
            pieceCorners_.push_back({lerp(corner.at, pieceCorners_[piece.firstCorner + next].at, here / (here - there)),
                                     here > 0 ? line : corner.line, false});
    }
    part.endCorner = countOf(pieceCorners_);
    return part;
}

void ConvexCells::linkGates(std::uint32_t cell) {
    const TriangleId triangle = cells_[cell].triangle;
    const Cut cut = cuts_.get(triangle, {});
    if (cut.isLinked)
        return;
    cuts_.set(triangle, {cut.firstCell, cut.endCell, true});
    const auto joinAll = [&](std::span<const Side> ones, std::span<const Side> others) {
        for (const Side& one : ones)
            for (const Side& other : others)
                join(one, other);
    };

    sides_.clear();
    listSides(cut, [](std::uint32_t line) { return line >= firstCutLine; });
    sortBy(sides_, [](const Side& side) { return std::pair(side.line, side.tail); });
    for (auto first = sides_.begin(); first != sides_.end();) {
        const std::uint32_t line = first->line & ~1U;
        const auto middle = std::find_if(first, sides_.end(), [&](const Side& side) { return side.line != line; });
        const auto end = std::find_if(middle, sides_.end(), [&](const Side& side) { return side.line != line + 1; });
        joinAll({first, middle}, {middle, end});
        first = end;
    }

    const double squaredWidth = baked_->mesh->squaredWidthFor(radius_);
    for (const Edge edge : edgesOf(triangle)) {
        if (!mesh_->isOpen(edge) || isTooNarrow(*mesh_, edge, squaredWidth))
            continue;
        sides_.clear();
        listSides(cut, [&](std::uint32_t line) { return line == sideOf(edge); });
        const std::size_t ours = sides_.size();
        if (ours == 0)
            continue;
        if (const Cut beyond = cutOf(mesh_->across(edge)); !beyond.isLinked)
            listSides(beyond, [&](std::uint32_t line) { return line == sideOf(mesh_->twin(edge)); });
        joinAll(std::span(sides_).first(ours), std::span(sides_).subspan(ours));
    }
}

/// Adds a pair of gates where two sides overlap. The sides lie on one line, and run in opposite directions.
void ConvexCells::join(const Side& one, const Side& other) {
    const Vec2 along = corners_[one.head].at - corners_[one.tail].at;
    const Corner& left =
        corners_[dot(corners_[other.head].at - corners_[one.tail].at, along) > 0 ? other.head : one.tail];
    const Corner& right =
        corners_[dot(corners_[other.tail].at - corners_[one.head].at, along) < 0 ? other.tail : one.head];
    const double overlap = dot(right.at - left.at, along);
    if (overlap <= 0 || overlap * overlap <= 256 * snap_ * snap_ * squaredLength(along))
        return;
    gates_.push_back({left.at, one.cell, std::exchange(cells_[one.cell].firstGate, countOf(gates_)), left.isOnWall});
    gates_.push_back(
        {right.at, other.cell, std::exchange(cells_[other.cell].firstGate, countOf(gates_)), right.isOnWall});
}

double ConvexCells::tollAt(std::uint32_t gate) const {
    double total = 0;
    for (std::uint32_t ahead = cells_[gates_[gate ^ 1U].cell].zones; ahead != none; ahead = zoneLinks_[ahead].next) {
        std::uint32_t behind = cells_[gates_[gate].cell].zones;
        while (behind != none && zoneLinks_[behind].zone != zoneLinks_[ahead].zone)
            behind = zoneLinks_[behind].next;
        total += behind == none ? zoneLinks_[ahead].zone->cost : 0;
    }
    return total;
}

} // namespace waywright::detail
