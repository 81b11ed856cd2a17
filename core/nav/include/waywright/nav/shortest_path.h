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

    /// Returns the path with both its ends, or no points if there is none. The disc must fit at both ends.
    std::vector<Vec2> find(const NavMesh& mesh, MeshPoint from, MeshPoint to, double radius);

private:
    struct Workspace;
    std::unique_ptr<Workspace> workspace_;
};

} // namespace waywright::detail
