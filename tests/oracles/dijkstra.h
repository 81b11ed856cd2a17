#pragma once

#include <waywright/geometry/box.h>

#include <queue>
#include <vector>

namespace waywright::oracle {

/// Returns the lowest cost from node 0 to node 1. `forEachEdge(node, visit)` calls `visit(next, costOfEdge)`, where
/// `costOfEdge` is a function, so that edges to settled nodes are never evaluated.
template <class ForEachEdge>
double dijkstra(std::size_t nodeCount, ForEachEdge forEachEdge) {
    using Entry = std::pair<double, std::size_t>;
    std::vector<double> costs(nodeCount, infinity);
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
    for (open.emplace(costs[0] = 0, 0); !open.empty() && open.top().second != 1;) {
        const Entry here = open.top();
        open.pop();
        if (here.first > costs[here.second])
            continue;
        forEachEdge(here.second, [&](std::size_t next, const auto& costOfEdge) {
            if (costs[next] <= here.first)
                return;
            if (const double total = here.first + costOfEdge(); total < costs[next])
                open.emplace(costs[next] = total, next);
        });
    }
    return costs[1];
}

} // namespace waywright::oracle
