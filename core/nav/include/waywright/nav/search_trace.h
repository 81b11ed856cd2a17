#pragma once

#include <waywright/geometry/segment.h>
#include <waywright/nav/grid_search.h>
#include <waywright/navmesh/world.h>

#include <optional>
#include <string>
#include <vector>

namespace waywright {

/// One thing that a grid search did, with G split into its two parts.
struct CellEvent : GridSearchEvent {
    double distanceCost = 0; ///< a T
    double densityCost = 0;  ///< b D
};

/// One thing that a search over triangles did.
struct MeshEvent {
    enum class Kind {
        Began,     ///< A search sets out along `way`, from its start to its goal.
        Remark,    ///< A special case, or a turn that the query took.
        Climbed,   ///< It left a dead-end triangle for the next toward the root.
        Queued,    ///< A way to `gate` joined the open list.
        Expanded,  ///< The best way was taken from the open list.
        Outrun,    ///< A way to `gate` was dropped, since another gets there sooner.
        TooNarrow, ///< `gate` is narrower than the agent.
        Spread,    ///< The cost front passed `gate`.
        Portal,    ///< It went through a portal, and came out at `way`.
        Reached,   ///< A channel to the goal was chosen.
        Funnel,    ///< The funnel moved on to `gate`.
        Pulled,    ///< `way` is the path through the channel.
    };

    Kind kind = Kind::Remark;
    SurfaceIndex surface = 0;
    std::string text; ///< A sentence for people.
    std::optional<std::array<Vec2, 3>> triangle;
    std::optional<Segment> gate;
    std::vector<Vec2> way;   ///< From the start. In a funnel, to its apex.
    std::vector<Vec2> left;  ///< From the apex to one end of the gate.
    std::vector<Vec2> right; ///< From the apex to the other.
};

/// What a search did, in order. It holds cell events or mesh events, never both.
struct SearchTrace {
    static constexpr std::size_t maxCellEvents = 500000;
    static constexpr std::size_t maxMeshEvents = 50000;

    SurfaceIndex gridSurface = 0;
    std::vector<CellEvent> cells;
    std::vector<MeshEvent> mesh;
    bool isCut = false; ///< The search went on past the limit.

    /// Makes a GridSearch with these options record its events here. This trace, the grid and the densities must
    /// outlive the search.
    void observe(GridSearchOptions& options, const CostGrid& grid, SurfaceIndex surface);

    std::size_t size() const { return cells.size() + mesh.size(); }
    /// A sentence on one event.
    std::string describe(std::size_t event) const;
};

} // namespace waywright
