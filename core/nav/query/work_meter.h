#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <utility>

namespace waywright::detail {

class Tracer;

/// Counts the search steps of a query, and lets the planner pause or cancel it when an allowance runs out.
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

    /// Must not be called with a lock held, because `onSpent` may block or throw.
    void spend(std::int64_t count) {
        if (isMuted_)
            return;
        steps += count;
        allowance -= count;
        if (allowance <= 0 && onSpent) [[unlikely]]
            onSpent();
    }

    /// Returns null unless the query is traced. Muted work is never traced, since earlier queries decide whether it
    /// runs.
    Tracer* activeTracer() const { return isMuted_ ? nullptr : tracer; }

    Tracer* tracer = nullptr;
    std::int64_t steps = 0; ///< The steps of the current query.
    std::int64_t allowance = std::numeric_limits<std::int64_t>::max();
    std::function<void()> onSpent;

private:
    bool isMuted_ = false;
};

} // namespace waywright::detail
