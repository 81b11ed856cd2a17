#include "export/mesh/relief.h"

#include "export/mesh/triangles.h"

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

/// Greedy insertion: each triangle gets the sample of the ground that is farthest from it, until none is far.
class GroundFollower {
public:
    GroundFollower(HalfEdgeMesh& mesh, std::vector<double>& heights, const Relief& relief, const Refinement& refinement)
        : mesh_(mesh), heights_(heights), relief_(relief),
          refinement_(refinement), offsets_{refinement.rampDepth, 0.5, 1 - refinement.rampDepth} {}

    void run(const Pace& pace) {
        for (const Half face : mesh_.faces())
            if (!relief_.isFlat(mesh_.label(face).surface))
                waiting_.push_back(face);
        for (std::size_t done = 0; !waiting_.empty() && mesh_.points.size() < refinement_.mostPoints; ++done) {
            pace.step(done, done + 8 * waiting_.size());
            const Half triangle = waiting_.front();
            waiting_.pop_front();
            isSettled_.resize(mesh_.size());
            if (isSettled_[triangle] || relief_.isFlat(mesh_.label(triangle).surface))
                continue;
            if (findWorst(triangle))
                insertWorst(triangle);
            else
                mesh_.forEachSideOf(triangle, [&](Half side) { isSettled_[side] = true; });
        }
    }

private:
    /// Its position is in cells of the surface.
    struct Sample {
        Vec2 at;
        double error = 0;
        Half edge = none; ///< That it lies on.
    };

    double groundAt(Vec2 inCells) const {
        return relief_.toWorld(surface_).elevation() +
               relief_.fieldOf(surface_).heightAt(inCells * relief_.cellSizeOf(surface_));
    }

    bool isOnRamp(Vec2 inCells) const {
        const HeightField& field = relief_.fieldOf(surface_);
        const Cell cell = field.cellUnder(inCells * relief_.cellSizeOf(surface_));
        const unsigned cliffs = field.cliffsOf(cell);
        for (unsigned side = 0; side < sideSteps.size(); ++side)
            if ((cliffs >> side & 1U) != 0 &&
                distance(edgeOfCell(cell, side, 1), inCells) < 0.99 * refinement_.rampDepth)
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
        const Half across = mesh_.twin(sides_[index]);
        if (across != none && relief_.outranks(mesh_.label(across).surface, surface_))
            return;
        const Segment line = edge(index);
        for (const auto axis : {&Vec2::x, &Vec2::y}) {
            const double from = line.a.*axis;
            const double to = line.b.*axis;
            if (std::abs(to - from) < room())
                continue;
            forEachLine(std::min(from, to), std::max(from, to), false, [&](double coordinate) {
                const Vec2 at = line.at((coordinate - from) / (to - from));
                const double error = errorAt(at);
                if (error > worst_.error && std::min(distance(at, line.a), distance(at, line.b)) >= room() &&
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
            if (distance(corners_[index].xy(), at) < room() || (gap < room() && mesh_.isBorder(sides_[index])))
                return;
            if (gap < 1e-5)
                sample = {nearestPoint(edge(index), at), sample.error, sides_[index]};
        }
        worst_ = sample;
    }

    /// The least distance between points, in cells.
    double room() const { return refinement_.rampDepth / 2; }

    bool findWorst(Half triangle) {
        surface_ = mesh_.label(triangle).surface;
        sides_ = {triangle, mesh_.next(triangle), mesh_.previous(triangle)};
        Box box;
        for (std::size_t index = 0; index < 3; ++index) {
            const Vec2 at = relief_.toLocal(surface_, mesh_.at(sides_[index])) / relief_.cellSizeOf(surface_);
            corners_[index] = {at.x, at.y, heights_[mesh_.tail(sides_[index])]};
            box.add(at);
        }
        const double area = orient(corners_[0].xy(), corners_[1].xy(), corners_[2].xy()) / 2;
        if (length(box.size()) <= refinement_.longestKept || area < 1e-9)
            return false;
        worst_ = {.error = relief_.toleranceOf(surface_)};
        for (std::size_t index = 0; index < 3; ++index)
            if (mesh_.isBorder(sides_[index]))
                sampleBorder(index);
        // Whatever is wrong with a large triangle shows at the centres of cells.
        const bool isLarge = area > 32;
        forEachLine(box.min.y, box.max.y, isLarge, [&](double y) {
            Box row;
            for (std::size_t index = 0; index < 3; ++index)
                if (const auto [a, b] = edge(index); a.y != b.y && (a.y - y) * (b.y - y) <= 0)
                    row.add(lerp(a, b, (y - a.y) / (b.y - a.y)));
            if (!row.empty())
                forEachLine(row.min.x - 1e-7, row.max.x + 1e-7, isLarge, [&](double x) { sampleInside({x, y}); });
        });
        return worst_.error > relief_.toleranceOf(surface_);
    }

    void insertWorst(Half triangle) {
        const Vec2 point = relief_.toWorld(surface_).apply(worst_.at * relief_.cellSizeOf(surface_));
        heights_.push_back(groundAt(worst_.at));
        const Half firstNew = mesh_.size();
        if (worst_.edge == none) {
            mesh_.poke(triangle, point);
        } else {
            const Half rest = mesh_.splitEdge(worst_.edge, point);
            for (const Half fromPoint : {rest, mesh_.twin(worst_.edge)})
                if (fromPoint != none)
                    mesh_.splitFace(fromPoint, mesh_.next(mesh_.next(fromPoint)));
        }
        changed_.clear();
        for (Half half = firstNew; half < mesh_.size(); ++half) {
            changed_.push_back(half);
            suspects_.push_back(mesh_.next(half));
        }
        makeDelaunay(mesh_, suspects_, &changed_);
        isSettled_.resize(mesh_.size());
        for (const Half changed : changed_)
            for (const Half face : {changed, mesh_.twin(changed)})
                if (face != none) {
                    mesh_.forEachSideOf(face, [&](Half side) { isSettled_[side] = false; });
                    waiting_.push_back(face);
                }
    }

    HalfEdgeMesh& mesh_;
    std::vector<double>& heights_;
    const Relief& relief_;
    Refinement refinement_;
    std::array<double, 3> offsets_; ///< Of the sampling lines in a cell.
    std::deque<Half> waiting_;
    std::vector<bool> isSettled_;
    std::vector<Half> suspects_;
    std::vector<Half> changed_;

    SurfaceIndex surface_ = 0;
    std::array<Half, 3> sides_{};
    std::array<Vec3, 3> corners_;
    Sample worst_;
};

} // namespace

Relief::Relief(const World& world, double coarseness) {
    const Map& map = world.map();
    for (SurfaceIndex index = 0; index < map.surfaces.size(); ++index) {
        const Surface& surface = map.surfaces[index];
        // A tenth of a cell, or less where cells are so large that this would come near a step.
        const double tolerance =
            coarseness * std::clamp(0.4 * map.stepHeight, 0.02 * surface.cellSize, 0.1 * surface.cellSize);
        layers_.push_back({HeightField(surface, map.maxSlope), world.toWorld(index), surface.cellSize, tolerance,
                           world.data().layout->surfaces[index].depth, surface.heights.empty()});
    }
}

std::vector<double> heightsOf(const HalfEdgeMesh& mesh, const Relief& relief) {
    std::vector<SurfaceIndex> owners(mesh.points.size(), none);
    for (const HalfEdgeMesh::Side& side : mesh.sides)
        if (side.tail != none && (owners[side.tail] == none || relief.outranks(side.label.surface, owners[side.tail])))
            owners[side.tail] = side.label.surface;
    std::vector<double> heights(owners.size());
    for (VertexId point = 0; point < owners.size(); ++point)
        if (owners[point] != none)
            heights[point] = relief.heightAt(owners[point], mesh.points[point]);
    return heights;
}

void followGround(HalfEdgeMesh& mesh, std::vector<double>& heights, const Relief& relief, const Refinement& refinement,
                  const Pace& pace) {
    GroundFollower(mesh, heights, relief, refinement).run(pace);
}

double heightIn(std::span<const std::array<Vec3, 3>> triangles, Vec2 point) {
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
