#pragma once

#include <waywright/geometry/segment.h>
#include <waywright/nav/grid_search.h>
#include <waywright/navmesh/world.h>

#include <optional>
#include <string>
#include <vector>

namespace waywright {

/// One step of a grid search, with G split into its two parts.
struct CellEvent : GridSearchEvent {
    double distanceCost = 0; ///< The term a T.
    double densityCost = 0;  ///< The term b D.
};

/// One step of a navmesh search. A gate is a triangle edge that the path crosses, which texts on the funnel algorithm
/// call a portal. A channel is a sequence of triangles from the start to the goal.
struct MeshEvent {
    enum class Kind {
        Began,     ///< A search starts. `way` holds its start and its goal.
        Remark,    ///< A special case applies, or the query changes its approach.
        Climbed,   ///< An end moves from a dead-end triangle one step toward its root.
        Queued,    ///< A path to `gate` joins the open list.
        Expanded,  ///< The best path is taken from the open list.
        Outrun,    ///< A path to `gate` is dropped, because another gets there sooner.
        TooNarrow, ///< `gate` is narrower than the agent.
        Spread,    ///< The weighted search passes `gate`.
        Portal,    ///< The search goes through a portal, and comes out at `way`.
        Reached,   ///< A channel to the goal is chosen.
        Funnel,    ///< The funnel algorithm advances to `gate`.
        Pulled,    ///< `way` is the path through the channel.
        Hopped,    ///< The search of the roadmap expands the node at the end of `way`.
    };

    Kind kind = Kind::Remark;
    SurfaceIndex surface = 0;
    std::string text; ///< A sentence to show to people.
    std::optional<std::array<Vec2, 3>> triangle;
    std::optional<Segment> gate;
    std::vector<Vec2> way;   ///< The path from the start. For a funnel, it ends at the apex.
    std::vector<Vec2> left;  ///< The funnel's left side, from the apex to the gate.
    std::vector<Vec2> right; ///< The funnel's right side.
};

/// The steps of one search, in order. It holds cell events or mesh events, never both.
struct SearchTrace {
    static constexpr std::size_t maxCellEvents = 500000;
    static constexpr std::size_t maxMeshEvents = 50000;

    SurfaceIndex gridSurface = 0;
    std::vector<CellEvent> cells;
    std::vector<MeshEvent> mesh;
    bool isCut = false; ///< The search had more events than the limit.

    /// Makes a GridSearch with these options record its events here. This trace, the grid and the densities must
    /// outlive the search.
    void observe(GridSearchOptions& options, const CostGrid& grid, SurfaceIndex surface);

    std::size_t size() const { return cells.size() + mesh.size(); }
    /// Returns a sentence that describes one event.
    std::string describe(std::size_t event) const;
};

} // namespace waywright
