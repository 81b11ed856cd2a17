#pragma once

#include "band_search.h"

namespace waywright::detail::grid {

/// Fills a band with costs by Dijkstra's method, outward from its end. It holds working memory for one thread.
class GuideMaker {
public:
    std::shared_ptr<const Guide> make(const Throng& throng, const Walker& walker, const Band& band);

private:
    /// A cell of the band. Nodes lie in the order of the guide's costs.
    struct Node {
        Traffic::Drag drag;
        float halfCost = 0;
        float toll = 0; ///< For being in the cell at all.
        std::uint8_t exits = 0;
        std::uint8_t climbs = 0;
        std::uint8_t onward = stay;
    };
    struct Entry {
        float cost;
        int node;
    };

    void layOut(const Throng& throng, const Walker& walker, const Band& band);
    int nodeBeside(int node, int direction) const;
    void spread(const Ground& ground, std::vector<float>& costs, int end);

    std::vector<int> slots_;                  ///< For each tile of the grid, its place in the band, or 0.
    std::vector<std::array<int, 9>> besides_; ///< For each tile of the band, the first node of each neighbour.
    std::vector<Node> nodes_;
    /// No step costs less than a bucket is wide, so the entries of one may be taken in any order.
    std::array<std::vector<Entry>, 128> buckets_;
    std::vector<Entry> beyond_; ///< Past the last bucket.
};

} // namespace waywright::detail::grid
