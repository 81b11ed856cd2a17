#pragma once

#include "query/channel_search.h"
#include "query/taut_path.h"
#include "support/work_meter.h"

namespace waywright::detail {

/// How hard to look for the best path.
struct Diligence {
    bool shortest = false;
    int budget = 0; ///< Search steps for improving a disc's path.
};

/// Shortest paths over one mesh, taking all its ground to cost the same.
class MeshRouter {
public:
    struct Outcome {
        bool found = false;
        bool proved = false;
        double lowerBound = 0; ///< On the length; only with Diligence::shortest.
    };

    /// Appends the path to `points`, which must end with the start. The disc must fit at both ends.
    Outcome route(const NavMesh& mesh, Spot from, Spot to, double radius, Diligence diligence, WorkMeter& meter,
                  std::vector<Vec2>& points);

private:
    /// ChannelSearch::next() in slices, between which the meter may interrupt.
    bool next(double limit, int& steps, WorkMeter& meter);
    void pullThroughChannel(const NavMesh& mesh, Vec2 from, Vec2 to, std::vector<Vec2>& points);

    ChannelSearch search_;
    FunnelTree tree_;
    TautPath taut_;
    std::vector<Edge> channel_;
};

} // namespace waywright::detail
