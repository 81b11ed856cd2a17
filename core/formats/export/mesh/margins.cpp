#include "export/mesh/margins.h"

#include <numbers>

namespace waywright::exports {
namespace {

using detail::Edge;
using detail::TriangleId;
using detail::TriMesh;

constexpr double quarterTurn = std::numbers::pi / 2;
constexpr double leastAngle = 1e-3;

class MarginFinder {
public:
    MarginFinder(const TriMesh& mesh, const Erosion& erosion, std::vector<Vec2> stands)
        : mesh_(mesh), erosion_(erosion), stands_(std::move(stands)) {
        std::ranges::sort(stands_, {}, &Vec2::x);
    }

    std::vector<Margin> find(const Pace& pace) {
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
            pace.step(index, walls.size());
            const Edge next = turnAfter(walls[index], margins_[index].normal);
            if (turn() > -leastAngle)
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

    /// Goes round the wall's head to the next wall. Where a deck meets the bank under it, that is over a full turn.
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

    /// A corner's margin bulges between its tangents, so it gets one toward whatever is near. Returns its angle.
    double face(Vec2 point) {
        double angle = std::atan2(cross(point - corner_, normal_), dot(point - corner_, normal_));
        if (angle < -leastAngle)
            angle += 4 * quarterTurn;
        if (angle > leastAngle && angle < turn() - leastAngle)
            tangents_.push_back(angle);
        return angle;
    }

    void faceNearStands() {
        const double range = 1.02 * erosion_.reach;
        for (auto stand = std::ranges::lower_bound(stands_, corner_.x - range, {}, &Vec2::x);
             stand != stands_.end() && stand->x <= corner_.x + range; ++stand)
            if (squaredDistance(*stand, corner_) < range * range)
                face(*stand);
    }

    void face(const Segment& wall, double gap) {
        const double radius = erosion_.radius;
        if (gap < 1.96 * radius)
            return;
        const double angle = face(nearestPoint(wall, corner_));
        if (angle <= turn() + leastAngle && gap < 2 * radius - mesh_.tolerance)
            // The margins alone would leave this gap open, though the agent does not fit.
            addAtCorner(angle, {{-0.02 * radius, 0}, {0.02 * radius, gap}});
    }

    void faceNearWalls() {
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
                    face(side, std::sqrt(squared));
            }
    }

    /// Lengthens the margins of the two walls, and puts as many between them as it takes to go round.
    void roundCorner(std::size_t before, std::size_t after) {
        tangents_.clear();
        faceNearWalls();
        faceNearStands();
        if (turn() <= 0)
            return;
        std::ranges::sort(tangents_);
        tangents_.push_back(turn());
        std::size_t last = before;
        double angle = 0;
        for (std::size_t index = 0; index < tangents_.size(); ++index) {
            const bool isFinal = index + 1 == tangents_.size();
            const double rest = tangents_[index] - angle;
            if (rest < leastAngle && !isFinal)
                continue;
            const int steps = std::max(1, static_cast<int>(std::ceil(rest / erosion_.widestTurn - 1e-4)));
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
    std::vector<Vec2> stands_;
    std::vector<Margin> margins_; ///< First one for each wall, in the order of their edges.
    Vec2 corner_;
    Vec2 normal_;
    std::vector<Wedge> fan_;
    std::vector<double> tangents_;
    detail::FloodFill flood_;
};

} // namespace

// Even a point keeps a hair from walls, so that walls of no thickness part the mesh.
Erosion::Erosion(double agentRadius, double unit)
    : radius(agentRadius), width(std::max(0.99 * agentRadius, 1e-4 * unit)),
      // Each tangent costs a polygon, so a corner may bulge by an eighth of the unit.
      widestTurn(std::clamp(2 * std::acos(width / (width + unit / 8)), quarterTurn / 2, quarterTurn)),
      reach(width / std::cos(widestTurn / 2)), snap(1e-4 * width) {}

MarginCover marginsOf(const TriMesh& mesh, const Erosion& erosion, std::vector<Vec2> stands, const Pace& pace) {
    MarginCover cover{MarginFinder(mesh, erosion, std::move(stands)).find(pace.part(0, 0.5))};
    detail::FloodFill flood;
    for (std::uint32_t index = 0; index < cover.margins.size(); ++index) {
        pace.part(0.5, 1).step(index, cover.margins.size());
        const Margin& margin = cover.margins[index];
        // An edge that only touches it could lead round a corner to other ground at the same place.
        const Box inner = margin.box.grown(-mesh.tolerance);
        for (flood.begin(mesh.triangles.size(), margin.start); !flood.done();) {
            const TriangleId triangle = flood.take();
            cover.meetings.push_back({triangle, index});
            for (const Edge edge : detail::edgesOf(triangle))
                if (mesh.isOpen(edge) && !flood.hasSeen(mesh.across(edge)))
                    if (const auto [a, b] = mesh.segment(edge); clip({margin.local(a), margin.local(b)}, inner))
                        flood.add(mesh.across(edge));
        }
    }
    return cover;
}

} // namespace waywright::exports
