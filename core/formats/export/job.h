#pragma once

#include "export/progress_range.h"

#include <waywright/exports/export.h>
#include <waywright/map/frame.h>
#include <waywright/navmesh/world.h>
#include <waywright/navmesh/world_data.h>

#include <array>

namespace waywright::exports {

/// A point in an engine's axes: y is up, and the map's y runs along z.
using Point = std::array<float, 3>;

inline Point yUp(Vec3 point) {
    return {static_cast<float>(point.x), static_cast<float>(point.z), static_cast<float>(point.y)};
}

inline Vec3 fromYUp(const Point& point) {
    return {point[0], point[2], point[1]};
}

/// Transforms world coordinates to those of an exported file. Only pointOf() also changes the axes to y-up.
class OutputTransform {
public:
    explicit OutputTransform(const Frame& frame, bool isOnScreen = false)
        : frame_(frame), plan_((isOnScreen ? frame.toScreen : Affine{}) * frame.plan()) {}

    const Frame& frame() const { return frame_; }
    const Affine& plan() const { return plan_; }

    Vec3 operator()(Vec3 point) const {
        const Vec2 at = plan_(point.xy());
        return {at.x, at.y, frame_(point).z};
    }
    Point pointOf(Vec3 point) const { return yUp((*this)(point)); }

    /// The mean horizontal scale factor, which applies to costs.
    double meanScale() const { return std::sqrt(cross(plan_.xAxis, plan_.yAxis)); }
    /// The smallest horizontal scale factor. It applies to a radius, which must fit in every direction.
    double minScale() const {
        const Vec2 x = plan_.xAxis;
        const Vec2 y = plan_.yAxis;
        return (std::hypot(x.x + y.y, x.y - y.x) - std::hypot(x.x - y.y, x.y + y.x)) / 2;
    }
    double heightScale() const { return frame_.scale.z; }
    bool isUniform() const { return meanScale() - minScale() < 1e-9 * meanScale(); }

private:
    Frame frame_;
    Affine plan_;
};

/// The inputs and results of one export. A format's exporter receives it, and returns the file's bytes.
struct Job {
    World world;
    std::size_t agentType = 0;
    OutputTransform transform;
    std::filesystem::path file;
    ProgressRange progress;
    ExportPreview* preview = nullptr; ///< If set, it receives the polygons and links.
    ExportReport report;
    std::string sidecar; ///< The bytes of the export's second file, if it has one.

    const Map& map() const { return world.map(); }
    const AgentType& type() const { return map().agentTypes[agentType]; }
    const detail::BakedSurface& baked(SurfaceIndex surface) const { return world.data().baked(surface, areaCosts()); }
    const detail::AreaCosts& areaCosts() const { return world.data().costTable->byType[agentType]; }
    /// The base length for tolerances: a cell's size, but at most 1.
    double unit() const { return std::min(map().world().cellSize, 1.0); }
    void note(std::string text) { report.notes.push_back(std::move(text)); }
    /// Adds a loss to the report. `what` is a clause, such as "the mesh has a gap".
    void reportLoss(const std::string& what, Vec3 place);
};

/// Identifies the connected region of the surface's own mesh that holds the triangle, for the agent's radius.
detail::TriangleId reachRegionOf(const Job& job, SurfaceIndex surface, detail::TriangleId triangle);

/// Notes which of the map's motion, costs and agents the export leaves out, and any source frame that it uses.
void noteOmissions(Job& job, bool holdsCosts);
/// Notes that the mesh is eroded for one radius, then calls noteOmissions().
void noteMeshLimits(Job& job, bool holdsCosts);
/// Returns text such as `"a", "b" and 3 more`.
std::string listOfIds(const std::vector<std::string>& ids);
/// Returns text such as `(1, 2.5, 0)`.
std::string placeText(Vec3 place);

} // namespace waywright::exports
