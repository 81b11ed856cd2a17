#pragma once

#include "grid/corridor_search.h"
#include "grid/flow_field_builder.h"
#include "thread_pool.h"

namespace waywright::detail::grid {

/// The working memory that each thread needs to build flow fields. A copy starts without any.
class FlowFieldWorkshop {
public:
    struct Tools {
        CorridorSearch search;
        FlowFieldBuilder builder;
    };

    /// Calls `job(item, Tools&)` for each of `count` items, in parallel.
    template <class Job>
    void forEach(const GridLayout& layout, ThreadPool& pool, std::size_t count, Job job) {
        auto& tools = tools_.get([&] { return std::vector<std::unique_ptr<Tools>>(pool.workers()); });
        pool.forEach(count, 1, [&](std::size_t first, std::size_t last, std::size_t worker) {
            if (!tools[worker])
                tools[worker] = std::make_unique<Tools>(Tools{CorridorSearch(layout), FlowFieldBuilder(layout)});
            for (std::size_t item = first; item < last; ++item)
                job(item, *tools[worker]);
        });
    }

    /// Call this when the grid's layout changes.
    void reset() { tools_.reset(); }

private:
    LazyCache<std::vector<std::unique_ptr<Tools>>> tools_;
};

} // namespace waywright::detail::grid
