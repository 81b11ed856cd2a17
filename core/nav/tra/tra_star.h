#pragma once

#include "query/work_meter.h"
#include "tra/channel_search.h"
#include "tra/string_puller.h"

namespace waywright::detail {

/// How hard to look for the best path.
struct SearchEffort {
    bool shortest = false;
    int budget = 0; ///< The search steps that may go into improving a disc's path.
};

/// TRA* (Triangulation Reduction A*): the shortest path of a disc over one mesh of uniform cost. ChannelSearch proposes
/// channels, and StringPuller turns each into a path.
class TraStar {
public:
    struct Outcome {
        bool found = false;
        bool proved = false;
        double lowerBound = 0; ///< A bound on the length. Only SearchEffort::shortest gives one.
    };

    /// Appends the path to `points`, which must end with the start. The disc must fit at both ends.
    Task<Outcome> route(const NavMesh& mesh, MeshPoint from, MeshPoint to, double radius, SearchEffort effort,
                        WorkMeter& meter, std::vector<Vec2>& points);

private:
    /// The arguments of route(), and the best that it has found.
    struct Trip {
        const NavMesh* mesh = nullptr;
        MeshPoint from;
        MeshPoint to;
        double radius = 0;
        WorkMeter* meter = nullptr;
        std::vector<Vec2>* points = nullptr;
        std::size_t pointsBefore = 0;
        double length = infinity;
        double leastEstimate = infinity; ///< Of the channels found since the search last began.
        bool insetsGates = false;
    };

    void restart(ChannelSearch::Rules rules);
    /// Calls ChannelSearch::next() in slices, so that the meter can pause between them.
    Task<bool> next(double limit, int& steps);
    /// Searches again with inset gates, until no path can be shorter than the best divided by `excess`. Only the last
    /// resort counts against `steps`. Returns a lower bound on the length.
    Task<double> improve(double excess, int steps);
    /// Turns the channel just found into a path, and keeps that if it is the shortest so far.
    void tryChannel();
    /// Returns the length that a path must beat to show that the best is more than `excess` times too long.
    double limitFor(double excess) const { return trip_.length / excess - 1000 * trip_.mesh->tolerance; }
    /// Whether the search's own paths are the answers, with no string pulling.
    bool isExact() const { return trip_.radius == 0 && !trip_.mesh->mayHaveThinWalls(); }

    Trip trip_;
    ChannelSearch search_;
    StringPuller stringPuller_;
    std::vector<Edge> channel_;
    std::vector<VertexId> bends_;
};

} // namespace waywright::detail
