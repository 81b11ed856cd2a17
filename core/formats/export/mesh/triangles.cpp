#include "export/mesh/steps.h"

namespace waywright::exports {
namespace {

/// Whether the triangle has a positive area beyond rounding error.
bool hasArea(Vec2 a, Vec2 b, Vec2 c) {
    return orient(a, b, c) > 1e-9 * (squaredDistance(a, b) + squaredDistance(a, c));
}

bool canFlip(const HalfEdgeMesh& mesh, HalfEdge half) {
    if (mesh.isBorder(half))
        return false;
    const auto [a, b] = mesh.segment(half);
    const Vec2 near = mesh.at(mesh.previous(half));
    const Vec2 far = mesh.at(mesh.previous(mesh.twin(half)));
    return hasArea(near, a, far) && hasArea(far, b, near);
}

/// Whether the two angles opposite the edge sum to at most a half turn.
bool isDelaunay(const HalfEdgeMesh& mesh, HalfEdge half) {
    const auto [a, b] = mesh.segment(half);
    const Vec2 near = mesh.at(mesh.previous(half));
    const Vec2 far = mesh.at(mesh.previous(mesh.twin(half)));
    const double first = std::abs(orient(near, a, b)) * dot(a - far, b - far);
    const double second = std::abs(orient(far, b, a)) * dot(a - near, b - near);
    const double rounding = 1e-9 * (std::abs(first) + std::abs(second) + std::pow(squaredDistance(a, b), 2));
    return first + second >= -rounding || std::min(first, second) > 0;
}

/// Removes vertices from a triangle mesh by edge collapse.
class VertexRemover {
public:
    VertexRemover(HalfEdgeMesh& mesh, double tolerance) : mesh_(mesh), tolerance_(tolerance) {}

    /// Removes the side's tail vertex, unless it is a corner of a border.
    void remove(HalfEdge from) {
        for (;;) {
            gather(from);
            if (!isRedundant())
                return;
            for (const Spoke& along : borders_.empty() ? spokes_ : borders_)
                if (canCollapseTo(along.end))
                    return collapse(along);
            // No collapse is valid yet. Flipping an edge away lowers the vertex's degree, which may allow one.
            const auto flippable =
                std::ranges::find_if(spokes_, [&](const Spoke& each) { return canFlip(mesh_, each.half); });
            if (flippable == spokes_.end())
                return;
            from = mesh_.next(mesh_.twin(flippable->half));
            mesh_.flip(flippable->half);
        }
    }

private:
    /// An edge of the vertex, and its other end.
    struct Spoke {
        HalfEdge half;
        VertexId end;
    };

    void gather(HalfEdge from) {
        HalfEdge first = from;
        while (mesh_.twin(first) != none) {
            first = mesh_.next(mesh_.twin(first));
            if (first == from)
                break;
        }
        spokes_.clear();
        borders_.clear();
        for (HalfEdge half = first;;) {
            spokes_.push_back({half, mesh_.head(half)});
            if (mesh_.isBorder(half))
                borders_.push_back(spokes_.back());
            const HalfEdge arriving = mesh_.previous(half);
            half = mesh_.twin(arriving);
            if (half == none)
                return borders_.push_back({arriving, mesh_.tail(arriving)});
            if (half == first)
                return;
        }
    }

    bool isRedundant() const {
        if (borders_.size() != 2)
            return borders_.empty();
        const Segment chord{mesh_.points[borders_[0].end], mesh_.points[borders_[1].end]};
        return borders_[0].end != borders_[1].end &&
               squaredDistance(chord, mesh_.at(spokes_.front().half)) <= tolerance_ * tolerance_;
    }

    bool canCollapseTo(VertexId target) const {
        return std::ranges::all_of(spokes_, [&](const Spoke& spoke) {
            const VertexId apex = mesh_.tail(mesh_.previous(spoke.half));
            return spoke.end == target || apex == target ||
                   hasArea(mesh_.points[target], mesh_.points[spoke.end], mesh_.points[apex]);
        });
    }

    void collapse(const Spoke& along) {
        for (const Spoke& spoke : spokes_)
            mesh_.sides[spoke.half].tail = along.end;
        for (const HalfEdge half : {along.half, mesh_.twin(along.half)})
            if (half != none) {
                mesh_.pair(mesh_.twin(mesh_.next(half)), mesh_.twin(mesh_.previous(half)));
                mesh_.forEachSideOf(half, [&](HalfEdge side) { mesh_.sides[side].tail = none; });
            }
    }

    HalfEdgeMesh& mesh_;
    double tolerance_;
    std::vector<Spoke> spokes_; ///< One for each triangle, leaving the vertex.
    std::vector<Spoke> borders_;
};

/// Whether the corner at the side's tail stays convex, or straight, without the edge.
bool staysConvex(const HalfEdgeMesh& mesh, HalfEdge half) {
    const Vec2 corner = mesh.at(half);
    const Vec2 in = corner - mesh.at(mesh.previous(half));
    const Vec2 out = mesh.segment(mesh.next(mesh.twin(half))).b - corner;
    const double turn = cross(in, out);
    return turn > 0 || (dot(in, out) > 0 && turn >= -1e-9 * dot(in, out));
}

/// How far the corners are from coplanar: the vertical spread around their mean plane.
double thicknessOf(std::span<const Vec3> corners) {
    const Vec3 origin = corners.front();
    double area = 0;
    Vec2 slope;
    for (std::size_t index = 2; index < corners.size(); ++index) {
        const Vec2 u = corners[index - 1].xy() - origin.xy();
        const Vec2 v = corners[index].xy() - origin.xy();
        area += cross(u, v);
        slope +=
            perpendicular(u) * (corners[index].z - origin.z) - perpendicular(v) * (corners[index - 1].z - origin.z);
    }
    if (area <= 0)
        return infinity;
    const auto over = [&](const Vec3& corner) { return corner.z - dot(slope / area, corner.xy() - origin.xy()); };
    const auto [lowest, highest] = std::ranges::minmax(corners, {}, over);
    return over(highest) - over(lowest);
}

} // namespace

void triangulate(HalfEdgeMesh& mesh, HalfEdge face) {
    // The remaining face must keep some area too.
    const auto isEar = [&](HalfEdge tip) {
        const Vec2 before = mesh.at(mesh.previous(tip));
        const HalfEdge after = mesh.next(tip);
        return hasArea(before, mesh.at(tip), mesh.at(after)) &&
               hasArea(before, mesh.at(after), mesh.at(mesh.next(after)));
    };
    while (mesh.next(mesh.next(face)) != mesh.previous(face)) {
        HalfEdge tip = face;
        while (!isEar(tip) && mesh.next(tip) != face)
            tip = mesh.next(tip);
        face = mesh.next(tip);
        mesh.splitFace(mesh.previous(tip), face);
    }
}

void makeDelaunay(HalfEdgeMesh& mesh, std::vector<HalfEdge>& edges, std::vector<HalfEdge>* flipped) {
    while (!edges.empty()) {
        const HalfEdge half = edges.back();
        edges.pop_back();
        if (mesh.isBorder(half) || isDelaunay(mesh, half) || !canFlip(mesh, half))
            continue;
        mesh.flip(half);
        for (const HalfEdge side : {half, mesh.twin(half)})
            edges.insert(edges.end(), {mesh.next(side), mesh.previous(side)});
        if (flipped)
            flipped->push_back(half);
    }
}

void simplify(HalfEdgeMesh& mesh, double tolerance, const ProgressRange& progress) {
    for (const HalfEdge face : mesh.faces())
        triangulate(mesh, face);
    VertexRemover remover(mesh, tolerance);
    std::vector<HalfEdge> edges;
    // The second round retries the vertices that slivers blocked, after those have been flipped away.
    for (const ProgressRange& round : {progress.part(0.2, 0.8), progress.part(0.8, 1)}) {
        std::vector<bool> isTried(mesh.points.size());
        for (HalfEdge half = 0; half < mesh.size(); ++half) {
            round.step(half, 2 * std::size_t{mesh.size()});
            while (mesh.isLive(half) && !isTried[mesh.tail(half)]) {
                isTried[mesh.tail(half)] = true;
                remover.remove(half);
            }
        }
        mesh.compact();
        for (HalfEdge half = 0; half < mesh.size(); ++half) {
            round.step(mesh.size() + half, 2 * std::size_t{mesh.size()});
            if (mesh.twin(half) < half) {
                edges.push_back(half);
                makeDelaunay(mesh, edges);
            }
        }
    }
}

void mergeTriangles(HalfEdgeMesh& mesh, std::span<const double> heights, const HeightSampler& sampler,
                    const MergeLimits& limits, const ProgressRange& progress) {
    std::vector<std::pair<float, HalfEdge>> edges;
    for (HalfEdge half = 0; half < mesh.size(); ++half)
        if (mesh.isLive(half) && mesh.twin(half) < half && !mesh.isBorder(half))
            edges.emplace_back(-mesh.squaredLength(half), half);
    std::ranges::sort(edges);
    std::vector<Vec3> corners;
    for (std::size_t done = 0; done < edges.size(); ++done) {
        progress.step(done, edges.size());
        const HalfEdge half = edges[done].second;
        if (!staysConvex(mesh, half) || !staysConvex(mesh, mesh.twin(half)))
            continue;
        corners.clear();
        for (const HalfEdge shared : {half, mesh.twin(half)})
            for (HalfEdge side = mesh.next(shared); side != shared; side = mesh.next(side))
                corners.push_back({mesh.at(side).x, mesh.at(side).y, heights[mesh.tail(side)]});
        if (corners.size() <= limits.maxCorners &&
            (!limits.keepsPlanar || thicknessOf(corners) <= sampler.toleranceOf(mesh.label(half).surface) / 2))
            mesh.removeEdge(half);
    }
}

} // namespace waywright::exports
