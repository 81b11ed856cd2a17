#pragma once

#include "query/search_task.h"

#include <cstdint>
#include <limits>

namespace waywright::detail {

class Tracer;

/// Counts the search steps of a query, and pauses it when they reach a limit.
class WorkMeter {
public:
    static constexpr std::int64_t unlimited = std::numeric_limits<std::int64_t>::max();

    /// While one of these lives, work is neither counted nor traced. The search must not pause.
    class Mute {
    public:
        explicit Mute(WorkMeter& meter)
            : meter_(meter), steps_(meter.steps), tracer_(std::exchange(meter.tracer, nullptr)) {}
        Mute(const Mute&) = delete;
        Mute& operator=(const Mute&) = delete;
        ~Mute() {
            meter_.steps = steps_;
            meter_.tracer = tracer_;
        }

    private:
        WorkMeter& meter_;
        std::int64_t steps_;
        Tracer* tracer_;
    };

    // NOLINTBEGIN(readability-identifier-naming): the language chooses these names.
    struct [[nodiscard]] Pause {
        bool await_ready() const { return !meter->isSpent(); }
        template <class Promise>
        void await_suspend(std::coroutine_handle<Promise> call) const {
            call.promise().handle = call;
            meter->stack.pauseAt(call.promise());
        }
        void await_resume() const {}

        WorkMeter* meter;
    };
    // NOLINTEND(readability-identifier-naming)

    bool isSpent() const { return steps >= limit; }
    /// Await this with no lock held. A hot loop stays a plain function, which returns to its caller when isSpent().
    Pause pauseIfSpent() { return {this}; }

    /// Calls a function that returns a Task, lets it run without a pause, and returns its result.
    template <class Start>
    auto runToEnd(Start start) {
        const SearchStack::Use use(stack);
        const std::int64_t earlier = std::exchange(limit, unlimited);
        auto task = start();
        limit = earlier;
        return task.result();
    }

    Tracer* tracer = nullptr; ///< Null unless the query is traced.
    std::int64_t steps = 0;   ///< The steps of the current query.
    std::int64_t limit = unlimited;
    SearchStack stack;
};

} // namespace waywright::detail
