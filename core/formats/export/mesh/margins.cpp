#include "export/mesh/erosion.h"

#include <numbers>

namespace waywright::exports {
namespace {

using detail::Edge;
using detail::TriangleId;
using detail::TriMesh;

constexpr double quarterTurn = std::numbers::pi / 2;
constexpr double minRadians = 1e-3;

/// Gives each wall a rectangular margin, and rounds each jutting corner with more, each tangent to the agent's circle.
class MarginFinder {
public:
    MarginFinder(const TriMesh& mesh, const Erosion& erosion, std::vector<Vec2> seeds)
        : mesh_(mesh), erosion_(erosion), seeds_(std::move(seeds)) {
        std::ranges::sort(seeds_, {}, &Vec2::x);
    }

    std::vector<Margin> find(const ProgressRange& progress) {
        std::vector<Edge> walls;
        for (TriangleId triangle = 0; triangle < mesh_.triangles.size(); ++triangle)
            for (const Edge edge : detail::edgesOf(triangle))
                if (mesh_.isGround(triangle) && !mesh_.isOpen(edge))
                    walls.push_back(edge);
        for (const Edge wall : walls) {
            const auto [a, b] = mesh_.segment(wall);
            // Neighbours overlap a little, so that no sliver is left between them.
            const double overlap = 16 * erosion_.snap;
            margins_.push_back({detail::triangleOf(wall), a, perpendicular(normalized(b - a)),
                                Box{{-overlap, 0}, {distance(a, b) + overlap, erosion_.width}}});
        }
        for (std::size_t index = 0; index < walls.size(); ++index) {
            progress.step(index, walls.size());
            const Edge next = turnAfter(walls[index], margins_[index].normal);
            if (turn() > -minRadians)
                roundCorner(index, std::ranges::lower_bound(walls, next) - walls.begin());
        }
        return std::move(margins_);
    }

private:
    /// A triangle at the corner, and the angle at which it ends. Angles are measured from the first wall's normal.
    struct Wedge {
        TriangleId triangle;
        double end;
    };

    /// Walks the triangle fan at the wall's end, and returns the next wall. At a slit the fan can exceed a full turn.
    Edge turnAfter(Edge wall, Vec2 normal) {
        corner_ = mesh_.segment(wall).b;
        normal_ = normal;
        fan_.clear();
        double angle = -quarterTurn;
        for (Edge edge = detail::nextEdge(wall);; edge = detail::nextEdge(mesh_.twin(edge))) {
            const Vec2 from = mesh_.vertices[mesh_.apex(edge)] - corner_;
            const Vec2 to = mesh_.vertices[mesh_.head(edge)] - corner_;
            angle += std::atan2(std::abs(cross(to, from)), dot(to, from));
            fan_.push_back({detail::triangleOf(edge), angle});
            if (!mesh_.isOpen(edge))
                return edge;
        }
    }

    /// The angle of the next wall's normal, which is positive where the corner juts out.
    double turn() const { return fan_.back().end - quarterTurn; }

    void addAtCorner(double angle, const Box& box) {
        const auto wedge =
            std::find_if(fan_.begin(), fan_.end() - 1, [&](const Wedge& each) { return each.end >= angle; });
        margins_.push_back(
            {wedge->triangle, corner_, normal_ * std::cos(angle) - perpendicular(normal_) * std::sin(angle), box});
    }

    /// A rounded corner bulges between tangents, so add one that faces a nearby point. Returns the point's angle.
    double addTangentToward(Vec2 point) {
        double angle = std::atan2(cross(point - corner_, normal_), dot(point - corner_, normal_));
        if (angle < -minRadians)
            angle += 4 * quarterTurn;
        if (angle > minRadians && angle < turn() - minRadians)
            tangents_.push_back(angle);
        return angle;
    }

    void addTangentsTowardSeeds() {
        const double range = 1.02 * erosion_.reach;
        for (auto seed = std::ranges::lower_bound(seeds_, corner_.x - range, {}, &Vec2::x);
             seed != seeds_.end() && seed->x <= corner_.x + range; ++seed)
            if (squaredDistance(*seed, corner_) < range * range)
                addTangentToward(*seed);
    }

    void addTangentToward(const Segment& wall, double gap) {
        const double radius = erosion_.radius;
        if (gap < 1.96 * radius)
            return;
        const double angle = addTangentToward(nearestPoint(wall, corner_));
        if (angle <= turn() + minRadians && gap < 2 * radius - mesh_.tolerance)
            // The margins alone would leave this gap open, though the agent does not fit.
            addAtCorner(angle, {{-0.02 * radius, 0}, {0.02 * radius, gap}});
    }

    void addTangentsTowardWalls() {
        const double range = 2 * erosion_.reach + 0.1 * erosion_.radius;
        for (flood_.begin(mesh_.triangles.size(), fan_.front().triangle); !flood_.done();)
            for (const Edge edge : detail::edgesOf(flood_.take())) {
                const Segment side = mesh_.segment(edge);
                const double squared = squaredDistance(side, corner_);
                if (squared >= range * range)
                    continue;
                if (mesh_.isOpen(edge))
                    flood_.add(mesh_.across(edge));
                else
                    addTangentToward(side, std::sqrt(squared));
            }
    }

    /// Extends the margins of the two walls, and adds enough margins between them to round the corner.
    void roundCorner(std::size_t before, std::size_t after) {
        tangents_.clear();
        addTangentsTowardWalls();
        addTangentsTowardSeeds();
        if (turn() <= 0)
            return;
        std::ranges::sort(tangents_);
        tangents_.push_back(turn());
        std::size_t last = before;
        double angle = 0;
        for (std::size_t index = 0; index < tangents_.size(); ++index) {
            const bool isFinal = index + 1 == tangents_.size();
            const double rest = tangents_[index] - angle;
            if (rest < minRadians && !isFinal)
                continue;
            const int steps = std::max(1, static_cast<int>(std::ceil(rest / erosion_.maxTurnRadians - 1e-4)));
            const double mitre = erosion_.width * std::tan(rest / steps / 2);
            for (int step = 1; step <= steps; ++step) {
                angle += rest / steps;
                Margin& ending = margins_[last];
                ending.box.max.x = std::max(ending.box.max.x, ending.local(corner_).x + mitre);
                if (isFinal && step == steps) {
                    margins_[after].box.min.x = std::min(margins_[after].box.min.x, -mitre);
                } else {
                    last = margins_.size();
                    addAtCorner(angle, {{-mitre, 0}, {0, erosion_.width}});
                }
            }
        }
    }

    const TriMesh& mesh_;
    const Erosion& erosion_;
    std::vector<Vec2> seeds_;
    std::vector<Margin> margins_; ///< The walls' margins come first, in edge order.
    Vec2 corner_;
    Vec2 normal_;
    std::vector<Wedge> fan_;
    std::vector<double> tangents_;
    detail::FloodFill flood_;
};

} // namespace

// Even a radius of 0 erodes slightly, so that walls of no thickness still divide the mesh.
Erosion::Erosion(double agentRadius, double unit)
    : radius(agentRadius), width(std::max(0.99 * agentRadius, 1e-4 * unit)),
      // Each tangent costs a polygon, so a corner may bulge by an eighth of the unit.
      maxTurnRadians(std::clamp(2 * std::acos(width / (width + unit / 8)), quarterTurn / 2, quarterTurn)),
      reach(width / std::cos(maxTurnRadians / 2)), snap(1e-4 * width) {}

MarginSet marginsOf(const TriMesh& mesh, const Erosion& erosion, std::vector<Vec2> seeds,
                    const ProgressRange& progress) {
    MarginSet marginSet{MarginFinder(mesh, erosion, std::move(seeds)).find(progress.part(0, 0.5))};
    detail::FloodFill flood;
    for (std::uint32_t index = 0; index < marginSet.margins.size(); ++index) {
        progress.part(0.5, 1).step(index, marginSet.margins.size());
        const Margin& margin = marginSet.margins[index];
        // An edge that only touches it could lead round a corner to other ground at the same place.
        const Box inner = margin.box.grown(-mesh.tolerance);
        for (flood.begin(mesh.triangles.size(), margin.start); !flood.done();) {
            const TriangleId triangle = flood.take();
            marginSet.overlaps.push_back({triangle, index});
            for (const Edge edge : detail::edgesOf(triangle))
                if (mesh.isOpen(edge) && !flood.hasSeen(mesh.across(edge)))
                    if (const auto [a, b] = mesh.segment(edge); clip({margin.local(a), margin.local(b)}, inner))
                        flood.add(mesh.across(edge));
        }
    }
    return marginSet;
}

} // namespace waywright::exports
