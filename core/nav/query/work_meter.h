#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <utility>

namespace waywright::detail {

class Tracer;

/// Counts the steps of a query's searches, and lets its owner interrupt them.
class WorkMeter {
public:
    /// While one of these lives, work is neither counted nor interrupted.
    class Mute {
    public:
        explicit Mute(WorkMeter& meter) : meter_(meter), wasMuted_(std::exchange(meter.isMuted_, true)) {}
        Mute(const Mute&) = delete;
        Mute& operator=(const Mute&) = delete;
        ~Mute() { meter_.isMuted_ = wasMuted_; }

    private:
        WorkMeter& meter_;
        bool wasMuted_;
    };

    /// Call it only where no lock is held: `onSpent` may block or throw.
    void spend(std::int64_t count) {
        if (isMuted_)
            return;
        steps += count;
        allowance -= count;
        if (allowance <= 0 && onSpent) [[unlikely]]
            onSpent();
    }

    /// Null unless the query is traced. Muted work is not: whether it is done at all depends on earlier queries.
    Tracer* activeTracer() const { return isMuted_ ? nullptr : tracer; }

    Tracer* tracer = nullptr;
    std::int64_t steps = 0; ///< In this query.
    std::int64_t allowance = std::numeric_limits<std::int64_t>::max();
    std::function<void()> onSpent;

private:
    bool isMuted_ = false;
};

} // namespace waywright::detail
