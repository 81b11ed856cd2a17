#pragma once

#include <waywright/nav/path.h>
#include <waywright/navmesh/welded_world.h>

#include <memory>
#include <span>

namespace waywright::detail {

/// Gives the welded meshes that a path query would search, so that an agent can follow the path on the same meshes.
/// Give each thread its own.
class SeamWelder {
public:
    SeamWelder();
    SeamWelder(SeamWelder&&) noexcept;
    SeamWelder& operator=(SeamWelder&&) noexcept;
    ~SeamWelder();

    /// Welds every seam that the query's agent may cross, apart from the portals in `except`. Returns null if that
    /// leaves none, or if the query is invalid.
    std::shared_ptr<const WeldedWorld> weld(const World& world, const PathQuery& query,
                                            std::span<const std::uint32_t> except = {});

private:
    struct Workspace;
    std::unique_ptr<Workspace> workspace_;
};

} // namespace waywright::detail
