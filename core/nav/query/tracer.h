#pragma once

#include <waywright/geometry/funnel.h>
#include <waywright/nav/search_trace.h>
#include <waywright/navmesh/nav_mesh.h>

#include <span>

namespace waywright::detail {

/// Turns what the searches report into the events of a SearchTrace. None of it is inline, so an untraced search pays
/// only for a null check.
class Tracer {
public:
    explicit Tracer(SearchTrace& trace) : trace_(trace) {}

    SearchTrace& trace() { return trace_; }

    /// Sets the mesh to which the following events refer.
    void enter(SurfaceIndex surface, const TriMesh& mesh, double radius);
    void began(Vec2 from, Vec2 to);
    void remark(std::string_view text);
    void climbed(std::span<const Edge> fromStart, std::span<const Edge> fromGoal);
    /// Reports which of TRA*'s special cases applies, once both ends have climbed to these roots.
    void classify(const NavMesh& mesh, TriangleId startRoot, TriangleId goalRoot, bool hasClimbed);
    void queued(Edge entry, double bound);
    void expanded(Edge entry, const FunnelTree& tree, const Funnel& funnel, double bound);
    void outrun(Edge entry);
    void tooNarrow(Edge edge, std::string_view what);
    void spread(const std::array<Vec2, 3>& triangle, double bound);
    /// Reports the node of the roadmap at the end of this way.
    void hopped(std::span<const Vec2> way, double cost, double rest);
    void portal(std::string_view id, const Location& exit, double cost);
    void reached(double length);
    void funnel(Edge exit, const FunnelTree& tree, const Funnel& funnel);
    void pulled(std::span<const Vec2> way, std::string_view what, double cost);
    void gap(SurfaceIndex surface, const Segment& gap, std::string text);

private:
    MeshEvent& add(MeshEvent::Kind kind, std::string text, Edge edge = none);

    SearchTrace& trace_;
    SurfaceIndex surface_ = 0;
    const TriMesh* mesh_ = nullptr;
    double radius_ = 0;
    MeshEvent pastTheLimit_;
};

} // namespace waywright::detail
