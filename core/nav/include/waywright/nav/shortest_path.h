#pragma once

#include <waywright/navmesh/nav_mesh.h>

#include <memory>
#include <vector>

namespace waywright::detail {

/// Finds a short path for a disc within one navmesh, and ignores terrain costs and portals. It is for callers that
/// already hold mesh points, such as a crowd that repairs a path locally. Give each thread its own.
class ShortestPathSearch {
public:
    ShortestPathSearch();
    ShortestPathSearch(ShortestPathSearch&&) noexcept;
    ShortestPathSearch& operator=(ShortestPathSearch&&) noexcept;
    ~ShortestPathSearch();

    /// Sets `points` to the path with both its ends, or to nothing if there is none. The disc must fit at both ends.
    void find(const NavMesh& mesh, MeshPoint from, MeshPoint to, double radius, std::vector<Vec2>& points);

private:
    struct Workspace;
    std::unique_ptr<Workspace> workspace_;
};

} // namespace waywright::detail
