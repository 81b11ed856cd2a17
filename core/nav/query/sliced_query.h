#pragma once

#include "query/query_runner.h"

namespace waywright::detail {

/// A path query that runs a few steps at a time. It has its own copies of the world, the query and the path, so that
/// nothing that the caller does between slices disturbs it.
class SlicedQuery {
public:
    Result<> begin(const World& world, const PathQuery& query, Path& path);
    /// Returns true once no search is under way.
    bool advance(std::int64_t budget);
    void cancel();

    bool isSearching() const { return task_.has_value(); }
    std::int64_t steps() const { return context_.meter.steps; }

private:
    Result<> finish();

    std::optional<World> world_;
    PathQuery query_;
    Path found_;
    Path* target_ = nullptr;
    QueryContext context_;
    QueryRunner runner_;
    std::optional<Task<Result<>>> task_; ///< Its frames are in `context_`, so it must be destroyed first.
};

} // namespace waywright::detail
