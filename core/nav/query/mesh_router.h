#pragma once

#include "query/channel_search.h"
#include "query/taut_path.h"

namespace waywright::detail {

/// How hard to look for the best path.
struct Effort {
    bool shortest = false;
    int budget = 0; ///< Search steps for improving a disc's path.
};

/// Shortest paths over one mesh, taking all its ground to cost the same.
class MeshRouter {
public:
    struct Outcome {
        bool found = false;
        bool proved = false;
        double lowerBound = 0; ///< On the length; only with Effort::shortest.
    };

    /// Appends the path to `points`, which must end with the start. The disc must fit at both ends.
    Outcome route(const NavMesh& mesh, Spot from, Spot to, double radius, Effort effort, std::vector<Vec2>& points);
    /// A measure of the last search's work.
    std::int64_t steps() const { return steps_; }

private:
    ChannelSearch search_;
    TautPath taut_;
    std::vector<Edge> channel_;
    std::int64_t steps_ = 0;
};

} // namespace waywright::detail
