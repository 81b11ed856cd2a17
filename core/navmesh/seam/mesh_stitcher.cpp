#include "seam/mesh_stitcher.h"

#include <waywright/base/sort.h>

namespace waywright::detail {

void MeshStitcher::add(SurfaceIndex surface, const PlacedMesh& placed, AreaType areaType) {
    const TriMesh& own = *placed.mesh;
    WeldedMember& member = members[surface] = {placed, std::vector<TriangleId>(own.triangles.size(), none)};
    mesh_.tolerance = std::max(mesh_.tolerance, own.tolerance);
    mesh_.isWelded = true;
    mesh_.bounds.add(Box::around(placed.toWelded.apply(cornersOf(own.bounds))));
    const VertexId firstVertex = mesh_.vertices.grow(own.vertices.size());
    for (VertexId vertex = 0; vertex < own.vertices.size(); ++vertex)
        mesh_.vertices.edit(firstVertex + vertex) = placed.toWelded.apply(own.vertices[vertex]);

    TriangleId count = mesh_.triangles.size();
    for (TriangleId triangle = 0; triangle < own.triangles.size(); ++triangle)
        if (own.isGround(triangle))
            member.firstPieceOf[triangle] = count++;
    mesh_.triangles.grow(count - mesh_.triangles.size());
    pieces.resize(count, {surface});
    for (TriangleId triangle = 0; triangle < own.triangles.size(); ++triangle) {
        if (!own.isGround(triangle))
            continue;
        Triangle& copy = mesh_.triangles.edit(member.firstPieceOf[triangle]);
        copy.areaType = areaType == blocked ? own.triangles[triangle].areaType : areaType;
        pieces[member.firstPieceOf[triangle]].first = member.firstPieceOf[triangle];
        copy.open = own.triangles[triangle].open;
        for (const Edge edge : edgesOf(triangle)) {
            copy.corners[sideOf(edge)] = firstVertex + own.tail(edge);
            if (own.isOpen(edge))
                copy.twins[sideOf(edge)] = edgeAt(member.firstPieceOf[own.across(edge)], sideOf(own.twin(edge)));
        }
    }
}

std::vector<TriangleId> MeshStitcher::piecesNear(SurfaceIndex surface, const Segment& line) {
    const WeldedMember& member = members.at(surface);
    const Box box = Box::around(member.toWelded.unapply(line.a), member.toWelded.unapply(line.b)).grown(2 * weldSnap);
    const Box inWeldedMesh = Box::around(line.a, line.b).grown(4 * weldSnap);
    std::vector<TriangleId> found;
    member.mesh->forEachIn(box, flood_, [&](TriangleId triangle) {
        for (TriangleId piece = member.firstPieceOf[triangle]; piece != none; piece = pieces[piece].next)
            if (Box::around(mesh_.cornersOf(piece)).overlaps(inWeldedMesh))
                found.push_back(piece);
    });
    return found;
}

void MeshStitcher::recordSplits() {
    for (const auto [added, from] : splits_) {
        pieces.push_back(pieces[from]);
        pieces[from].next = added;
        touched.insert(touched.end(), {added, from});
    }
    splits_.clear();
}

/// Tests every triangle near the point, because a wall of zero thickness may pass through it.
void MeshStitcher::insertPoint(SurfaceIndex surface, Vec2 point) {
    for (const TriangleId triangle : piecesNear(surface, {point, point})) {
        const auto isAt = [&](Vec2 corner) { return distance(corner, point) <= weldSnap; };
        if (std::ranges::any_of(mesh_.cornersOf(triangle), isAt))
            continue;
        const auto gapTo = [&](Edge edge) { return distance(mesh_.segment(edge), point); };
        // Once a triangle has been split here, its later pieces already have the new corner.
        if (const Edge edge = std::ranges::min(edgesOf(triangle), {}, gapTo); gapTo(edge) <= weldSnap / 2)
            splitEdge(mesh_, edge, nearestPoint(mesh_.segment(edge), point), splits_);
        else if (mesh_.nearestIn(triangle, point) == point)
            splitTriangle(mesh_, triangle, point, splits_);
        recordSplits();
    }
}

/// Makes a line consist of mesh edges, by inserting its ends and splitting every edge that crosses it.
void MeshStitcher::cut(SurfaceIndex surface, const Segment& line) {
    insertPoint(surface, line.a);
    insertPoint(surface, line.b);
    const Vec2 along = normalized(line.b - line.a);
    std::vector<TriangleId> waiting = piecesNear(surface, line);
    while (!waiting.empty()) {
        const TriangleId triangle = waiting.back();
        waiting.pop_back();
        for (const Edge edge : edgesOf(triangle)) {
            const Segment side = mesh_.segment(edge);
            const double a = cross(along, side.a - line.a);
            const double b = cross(along, side.b - line.a);
            if (std::min(a, b) >= -weldSnap || std::max(a, b) <= weldSnap)
                continue;
            const Vec2 meeting = side.at(a / (a - b));
            if (const double at = dot(meeting - line.a, along); at <= 0 || at >= distance(line.a, line.b))
                continue;
            splitEdge(mesh_, edge, meeting, splits_);
            for (const auto [added, from] : splits_)
                if (pieces[from].surface == surface)
                    waiting.insert(waiting.end(), {added, from});
            recordSplits();
            break;
        }
    }
}

std::vector<MeshStitcher::Rim> MeshStitcher::rimsOf(const SeamJoint& joint, std::size_t side) {
    const Segment& line = joint.cuts[side];
    const Vec2 along = normalized(joint.cuts[0].b - joint.cuts[0].a);
    std::vector<Rim> rims;
    for (const TriangleId triangle : piecesNear(joint.surfaces[side], line))
        for (const Edge edge : edgesOf(triangle)) {
            const auto [tail, head] = mesh_.segment(edge);
            const bool isJoined = mesh_.isOpen(edge) && (pieces[mesh_.across(edge)].surface != joint.surfaces[side] ||
                                                         pieces[mesh_.across(edge)].isFiller);
            const double start = dot((side == 0 ? tail : head) - joint.cuts[0].a, along);
            const double end = dot((side == 0 ? head : tail) - joint.cuts[0].a, along);
            const auto isOnLine = [&](Vec2 point) { return distance(line, point) <= 1.5 * weldSnap; };
            // A sliver may have all its corners on the line. Its inner edges are not part of the rim.
            const bool facesSliver = mesh_.isOpen(edge) && isOnLine(mesh_.vertices[mesh_.apex(mesh_.twin(edge))]);
            if (!isJoined && !facesSliver && start < end && isOnLine(tail) && isOnLine(head))
                rims.push_back({edge, start, end});
        }
    sortBy(rims, &Rim::start);
    return rims;
}

MeshStitcher::Rim MeshStitcher::takeUpTo(Rim& rim, double along, bool runsBack) {
    Rim taken{rim.edge, rim.start, along};
    if (along < rim.end - weldSnap) {
        const double fraction = (along - rim.start) / (rim.end - rim.start);
        const Vec2 point = mesh_.segment(rim.edge).at(runsBack ? 1 - fraction : fraction);
        (runsBack ? taken : rim).edge = splitEdge(mesh_, rim.edge, point, splits_);
        recordSplits();
        rim.start = along;
    } else {
        rim.start = rim.end;
    }
    return taken;
}

void MeshStitcher::join(const SeamJoint& joint) {
    if (joint.openings.empty())
        return;
    const std::size_t firstTouched = touched.size();
    cut(joint.surfaces[0], joint.cuts[0]);
    cut(joint.surfaces[1], joint.cuts[1]);
    std::vector<Rim> firsts = rimsOf(joint, 0);
    std::vector<Rim> seconds = rimsOf(joint, 1);
    Edge loose = none;
    for (auto first = firsts.begin(), second = seconds.begin(); first != firsts.end() && second != seconds.end();) {
        const double end = std::min(first->end, second->end);
        if (first->start < second->start - weldSnap) {
            takeUpTo(*first, std::min(second->start, first->end), false);
        } else if (second->start < first->start - weldSnap) {
            takeUpTo(*second, std::min(first->start, second->end), true);
        } else {
            const Edge one = takeUpTo(*first, end, false).edge;
            loose = sew(one, takeUpTo(*second, end, true).edge, loose);
        }
        first += first->start == first->end ? 1 : 0;
        second += second->start == second->end ? 1 : 0;
    }
    relax(firstTouched);
}

void MeshStitcher::relax(std::size_t firstTouched) {
    for (std::size_t index = firstTouched; index < touched.size(); ++index)
        for (const Edge edge : edgesOf(touched[index])) {
            const TriangleId first = pieces[triangleOf(edge)].first;
            if (first == none || !mesh_.isOpen(edge) || pieces[mesh_.across(edge)].first != first ||
                !needsFlip(mesh_, edge))
                continue;
            touched.insert(touched.end(), {triangleOf(edge), mesh_.across(edge)});
            flipEdge(mesh_, edge);
            break;
        }
}

Edge MeshStitcher::sew(Edge first, Edge second, Edge loose) {
    // Any ground behind a cut now ends at a wall.
    for (const Edge rim : {first, second}) {
        touched.push_back(triangleOf(rim));
        if (mesh_.isOpen(rim)) {
            touched.push_back(mesh_.across(rim));
            linkEdges(mesh_, mesh_.twin(rim), none);
        }
    }
    const auto meet = [&](VertexId one, VertexId other) {
        if (distance(mesh_.vertices[one], mesh_.vertices[other]) > 3 * weldSnap)
            return false;
        if (const auto [kept, lost] = std::minmax({leaderOf(one), leaderOf(other)}); kept != lost)
            mergedInto_[lost] = kept;
        return true;
    };
    const auto fill = [&](VertexId a, VertexId b, VertexId c) {
        pieces.push_back({pieces[triangleOf(second)].surface, none, none, true});
        return touched.emplace_back(addTriangle(mesh_, {a, b, c}, mesh_.triangles[triangleOf(second)].areaType));
    };
    const VertexId firstStart = mesh_.tail(first);
    const VertexId firstEnd = mesh_.head(first);
    const VertexId secondStart = mesh_.head(second);
    const VertexId secondEnd = mesh_.tail(second);
    Edge front = first;
    if (!meet(firstStart, secondStart)) {
        const TriangleId filler = fill(firstEnd, firstStart, secondStart);
        linkEdges(mesh_, front, edgeAt(filler, 0));
        if (loose != none && mesh_.tail(loose) == secondStart && mesh_.head(loose) == firstStart)
            linkEdges(mesh_, loose, edgeAt(filler, 1));
        front = edgeAt(filler, 2);
    }
    if (meet(firstEnd, secondEnd)) {
        linkEdges(mesh_, front, second);
        return none;
    }
    const TriangleId filler = fill(secondStart, secondEnd, firstEnd);
    linkEdges(mesh_, second, edgeAt(filler, 0));
    linkEdges(mesh_, front, edgeAt(filler, 2));
    return edgeAt(filler, 1);
}

VertexId MeshStitcher::leaderOf(VertexId vertex) {
    for (auto next = mergedInto_.find(vertex); next != mergedInto_.end(); next = mergedInto_.find(vertex))
        vertex = next->second;
    return vertex;
}

void MeshStitcher::mergeVertices() {
    std::vector<bool> isLost(mesh_.vertices.size());
    for (const auto& [lost, kept] : mergedInto_)
        isLost[lost] = true;
    for (TriangleId triangle = 0; triangle < mesh_.triangles.size(); ++triangle)
        for (const Edge edge : edgesOf(triangle))
            if (isLost[mesh_.tail(edge)]) {
                mesh_.triangles.edit(triangle).corners[sideOf(edge)] = leaderOf(mesh_.tail(edge));
                touched.push_back(triangle);
            }
}

} // namespace waywright::detail
