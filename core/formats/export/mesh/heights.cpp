#include "export/mesh/heights.h"

#include "export/mesh/steps.h"

#include <waywright/navmesh/world_data.h>

#include <deque>

namespace waywright::exports {
namespace {

double planeHeight(const std::array<Vec3, 3>& triangle, Vec2 point) {
    const auto& [a, b, c] = triangle;
    const double area = orient(a.xy(), b.xy(), c.xy());
    if (area == 0)
        return a.z;
    return a.z + ((b.z - a.z) * orient(a.xy(), point, c.xy()) + (c.z - a.z) * orient(a.xy(), b.xy(), point)) / area;
}

/// Delaunay refinement by greedy insertion: a triangle is split at its worst height sample until all are in tolerance.
class HeightRefiner {
public:
    HeightRefiner(HalfEdgeMesh& mesh, std::vector<double>& heights, const HeightSampler& sampler,
                  const Refinement& refinement)
        : mesh_(mesh), heights_(heights), sampler_(sampler),
          refinement_(refinement), offsets_{refinement.rampCells, 0.5, 1 - refinement.rampCells} {}

    void run(const ProgressRange& progress) {
        for (const HalfEdge face : mesh_.faces())
            if (!sampler_.isFlat(mesh_.label(face).surface))
                waiting_.push_back(face);
        for (std::size_t done = 0; !waiting_.empty() && mesh_.points.size() < refinement_.maxPoints; ++done) {
            progress.step(done, done + 8 * waiting_.size());
            const HalfEdge triangle = waiting_.front();
            waiting_.pop_front();
            isSettled_.resize(mesh_.size());
            if (isSettled_[triangle] || sampler_.isFlat(mesh_.label(triangle).surface))
                continue;
            if (findWorst(triangle))
                insertWorst(triangle);
            else
                mesh_.forEachSideOf(triangle, [&](HalfEdge side) { isSettled_[side] = true; });
        }
    }

private:
    /// A height sample. Its position is in cells of the surface.
    struct Sample {
        Vec2 at;
        double error = 0;
        HalfEdge edge = none; ///< The edge that it lies on, if any.
    };

    double groundAt(Vec2 inCells) const {
        return sampler_.toWorld(surface_).elevation() +
               sampler_.fieldOf(surface_).heightAt(inCells * sampler_.cellSizeOf(surface_));
    }

    bool isOnRamp(Vec2 inCells) const {
        const HeightField& field = sampler_.fieldOf(surface_);
        const Cell cell = field.cellUnder(inCells * sampler_.cellSizeOf(surface_));
        const unsigned cliffs = field.cliffsOf(cell);
        for (unsigned side = 0; side < sideSteps.size(); ++side)
            if ((cliffs >> side & 1U) != 0 &&
                distance(edgeOfCell(cell, side, 1), inCells) < 0.99 * refinement_.rampCells)
                return true;
        return false;
    }

    double errorAt(Vec2 inCells) const { return std::abs(groundAt(inCells) - planeHeight(corners_, inCells)); }

    /// Visits the sampling lines between two coordinates.
    template <class Visit>
    void forEachLine(double low, double high, bool centresOnly, Visit visit) const {
        for (auto cell = static_cast<long>(std::floor(low)); static_cast<double>(cell) <= high; ++cell)
            for (const double offset : std::span(offsets_).subspan(centresOnly ? 1 : 0, centresOnly ? 1 : 3))
                if (const double line = static_cast<double>(cell) + offset; line >= low && line <= high)
                    visit(line);
    }

    Segment edge(std::size_t index) const { return {corners_[index].xy(), corners_[(index + 1) % 3].xy()}; }

    void sampleBorder(std::size_t index) {
        const HalfEdge across = mesh_.twin(sides_[index]);
        if (across != none && sampler_.outranks(mesh_.label(across).surface, surface_))
            return;
        const Segment line = edge(index);
        for (const auto axis : {&Vec2::x, &Vec2::y}) {
            const double from = line.a.*axis;
            const double to = line.b.*axis;
            if (std::abs(to - from) < minSpacing())
                continue;
            forEachLine(std::min(from, to), std::max(from, to), false, [&](double coordinate) {
                const Vec2 at = line.at((coordinate - from) / (to - from));
                const double error = errorAt(at);
                if (error > worst_.error && std::min(distance(at, line.a), distance(at, line.b)) >= minSpacing() &&
                    !isOnRamp(at))
                    worst_ = {at, error, sides_[index]};
            });
        }
    }

    void sampleInside(Vec2 at) {
        Sample sample{at, errorAt(at)};
        if (sample.error <= worst_.error)
            return;
        for (std::size_t index = 0; index < 3; ++index) {
            const double gap = distance(edge(index), at);
            if (distance(corners_[index].xy(), at) < minSpacing() ||
                (gap < minSpacing() && mesh_.isBorder(sides_[index])))
                return;
            if (gap < 1e-5)
                sample = {nearestPoint(edge(index), at), sample.error, sides_[index]};
        }
        worst_ = sample;
    }

    /// The minimum distance between points, in cells.
    double minSpacing() const { return refinement_.rampCells / 2; }

    bool findWorst(HalfEdge triangle) {
        surface_ = mesh_.label(triangle).surface;
        sides_ = {triangle, mesh_.next(triangle), mesh_.previous(triangle)};
        Box box;
        for (std::size_t index = 0; index < 3; ++index) {
            const Vec2 at = sampler_.toLocal(surface_, mesh_.at(sides_[index])) / sampler_.cellSizeOf(surface_);
            corners_[index] = {at.x, at.y, heights_[mesh_.tail(sides_[index])]};
            box.add(at);
        }
        const double area = orient(corners_[0].xy(), corners_[1].xy(), corners_[2].xy()) / 2;
        if (length(box.size()) <= refinement_.maxUnrefinedCells || area < 1e-9)
            return false;
        worst_ = {.error = sampler_.toleranceOf(surface_)};
        for (std::size_t index = 0; index < 3; ++index)
            if (mesh_.isBorder(sides_[index]))
                sampleBorder(index);
        // For a large triangle it is enough to sample the cells' centres.
        const bool isLarge = area > 32;
        forEachLine(box.min.y, box.max.y, isLarge, [&](double y) {
            Box row;
            for (std::size_t index = 0; index < 3; ++index)
                if (const auto [a, b] = edge(index); a.y != b.y && (a.y - y) * (b.y - y) <= 0)
                    row.add(lerp(a, b, (y - a.y) / (b.y - a.y)));
            if (!row.empty())
                forEachLine(row.min.x - 1e-7, row.max.x + 1e-7, isLarge, [&](double x) { sampleInside({x, y}); });
        });
        return worst_.error > sampler_.toleranceOf(surface_);
    }

    void insertWorst(HalfEdge triangle) {
        const Vec2 point = sampler_.toWorld(surface_).apply(worst_.at * sampler_.cellSizeOf(surface_));
        heights_.push_back(groundAt(worst_.at));
        const HalfEdge firstNew = mesh_.size();
        if (worst_.edge == none) {
            mesh_.splitTriangle(triangle, point);
        } else {
            const HalfEdge rest = mesh_.splitEdge(worst_.edge, point);
            for (const HalfEdge fromPoint : {rest, mesh_.twin(worst_.edge)})
                if (fromPoint != none)
                    mesh_.splitFace(fromPoint, mesh_.next(mesh_.next(fromPoint)));
        }
        changed_.clear();
        for (HalfEdge half = firstNew; half < mesh_.size(); ++half) {
            changed_.push_back(half);
            suspects_.push_back(mesh_.next(half));
        }
        makeDelaunay(mesh_, suspects_, &changed_);
        isSettled_.resize(mesh_.size());
        for (const HalfEdge changed : changed_)
            for (const HalfEdge face : {changed, mesh_.twin(changed)})
                if (face != none) {
                    mesh_.forEachSideOf(face, [&](HalfEdge side) { isSettled_[side] = false; });
                    waiting_.push_back(face);
                }
    }

    HalfEdgeMesh& mesh_;
    std::vector<double>& heights_;
    const HeightSampler& sampler_;
    Refinement refinement_;
    std::array<double, 3> offsets_; ///< The positions of the sampling lines within a cell.
    std::deque<HalfEdge> waiting_;
    std::vector<bool> isSettled_;
    std::vector<HalfEdge> suspects_;
    std::vector<HalfEdge> changed_;

    SurfaceIndex surface_ = 0;
    std::array<HalfEdge, 3> sides_{};
    std::array<Vec3, 3> corners_;
    Sample worst_;
};

} // namespace

HeightSampler::HeightSampler(const World& world, double toleranceScale) {
    const Map& map = world.map();
    for (SurfaceIndex index = 0; index < map.surfaces.size(); ++index) {
        const Surface& surface = map.surfaces[index];
        // The tolerance is a tenth of a cell, or less where that would come near the step height.
        const double tolerance =
            toleranceScale * std::clamp(0.4 * map.stepHeight, 0.02 * surface.cellSize, 0.1 * surface.cellSize);
        layers_.push_back({HeightField(surface, map.maxSlope), world.toWorld(index), surface.cellSize, tolerance,
                           world.data().layout->surfaces[index].depth, surface.heights.empty()});
    }
}

std::vector<double> heightsOf(const HalfEdgeMesh& mesh, const HeightSampler& sampler) {
    std::vector<SurfaceIndex> owners(mesh.points.size(), none);
    for (const HalfEdgeMesh::Side& side : mesh.sides)
        if (side.tail != none && (owners[side.tail] == none || sampler.outranks(side.label.surface, owners[side.tail])))
            owners[side.tail] = side.label.surface;
    std::vector<double> heights(owners.size());
    for (VertexId point = 0; point < owners.size(); ++point)
        if (owners[point] != none)
            heights[point] = sampler.heightAt(owners[point], mesh.points[point]);
    return heights;
}

void refineHeights(HalfEdgeMesh& mesh, std::vector<double>& heights, const HeightSampler& sampler,
                   const Refinement& refinement, const ProgressRange& progress) {
    assert(heights.size() == mesh.points.size());
    HeightRefiner(mesh, heights, sampler, refinement).run(progress);
}

double heightIn(std::span<const std::array<Vec3, 3>> triangles, Vec2 point) {
    assert(!triangles.empty());
    const auto depthIn = [&](const std::array<Vec3, 3>& triangle) {
        const Vec2 a = triangle[0].xy();
        const Vec2 b = triangle[1].xy();
        const Vec2 c = triangle[2].xy();
        const double area = orient(a, b, c);
        if (area <= 1e-9 * squaredDistance(a, b))
            return -infinity;
        return std::min({orient(a, b, point), orient(b, c, point), orient(c, a, point)}) / area;
    };
    return planeHeight(*std::ranges::max_element(triangles, {}, depthIn), point);
}

} // namespace waywright::exports
