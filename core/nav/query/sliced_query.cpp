#include "query/sliced_query.h"

namespace waywright::detail {

Result<> SlicedQuery::begin(const World& world, const PathQuery& query, Path& path) {
    cancel();
    query_ = query;
    target_ = &path;
    context_.meter.steps = context_.meter.limit = 0;
    const SearchStack::Use use(context_.meter.stack);
    task_.emplace(runner_.start(context_, world_.emplace(world), query_, found_));
    return task_->isDone() ? finish() : Result<>();
}

bool SlicedQuery::advance(std::int64_t budget) {
    if (task_ && budget > 0) {
        WorkMeter& meter = context_.meter;
        meter.limit = meter.steps + std::min(budget, WorkMeter::unlimited - meter.steps);
        meter.stack.resume();
        if (task_->isDone()) {
            [[maybe_unused]] const Result<> result = finish();
            assert(result && "a query is validated before its first pause");
        }
    }
    return !task_;
}

Result<> SlicedQuery::finish() {
    Result<> result = task_->result();
    if (result)
        *target_ = found_;
    cancel();
    return result;
}

void SlicedQuery::cancel() {
    task_.reset();
    context_.end();
    world_.reset();
}

} // namespace waywright::detail
