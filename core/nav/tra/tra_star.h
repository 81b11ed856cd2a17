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
    Outcome route(const NavMesh& mesh, MeshPoint from, MeshPoint to, double radius, SearchEffort effort,
                  WorkMeter& meter, std::vector<Vec2>& points);

private:
    /// Calls ChannelSearch::next() in slices, so that the meter can interrupt between them.
    bool next(double limit, int& steps, WorkMeter& meter);
    void pullThroughChannel(const NavMesh& mesh, Vec2 from, Vec2 to, std::vector<Vec2>& points);

    ChannelSearch search_;
    FunnelTree tree_;
    StringPuller stringPuller_;
    std::vector<Edge> channel_;
};

} // namespace waywright::detail
