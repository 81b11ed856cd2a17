#pragma once

#include "grid/grid_layout.h"
#include "thread_pool.h"

namespace waywright::detail::grid {

/// A crowd of up to this many agents is too small to gain by working in bands.
inline constexpr std::size_t maxUnbandedAgents = 4096;

/// Splits a list of agents into bands of rows, so that threads can change the grid at the same time. The even bands run
/// first, then the odd ones, so the result is the same on any number of threads.
class Bands {
public:
    struct Band {
        std::span<const AgentIndex> agents; ///< In the order of the list.
        /// The band's job may read and write the cells whose indices are in this range, which includes the margins.
        CellIndex first = 0;
        CellIndex end = 0;
    };

    /// `cells` has each agent's cell. The bands' borders move with `step`, so that they leave no mark on a crowd.
    void split(std::span<const AgentIndex> list, std::span<const CellIndex> cells, int margin, std::int64_t step);
    /// Makes one band of the whole grid.
    void keepWhole(std::span<const AgentIndex> list);

    std::size_t size() const { return bands_.size(); }
    /// Calls `job(number, const Band&)` for each band. The numbers are under size().
    template <class Job>
    void forEach(ThreadPool& pool, Job job) const {
        for (std::size_t parity = 0; parity < 2; ++parity)
            pool.forEach((size() + 1 - parity) / 2, 1, [&](std::size_t first, std::size_t last, std::size_t) {
                for (std::size_t number = 2 * first + parity; number < 2 * last; number += 2)
                    job(number, bands_[number]);
            });
    }

private:
    PooledVector<AgentIndex> agents_;
    PooledVector<Band> bands_;
};

} // namespace waywright::detail::grid
