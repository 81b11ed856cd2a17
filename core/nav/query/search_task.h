#pragma once

#include <array>
#include <cassert>
#include <coroutine>
#include <cstddef>
#include <cstdlib>
#include <type_traits>
#include <utility>

namespace waywright::detail {

/// The part of a paused call that is needed to go on with it.
struct PausedCall {
    std::coroutine_handle<> handle;
    PausedCall* caller = nullptr;
};

/// The call stack of a search that can pause: the memory for its coroutines' frames, and where it stopped.
class SearchStack {
public:
    /// While one of these lives, the thread's new Tasks take their frames from this stack.
    class Use {
    public:
        explicit Use(SearchStack& stack);
        Use(const Use&) = delete;
        Use& operator=(const Use&) = delete;
        ~Use();

    private:
        SearchStack* earlier_;
    };

    SearchStack() = default;
    SearchStack(const SearchStack&) = delete;
    SearchStack& operator=(const SearchStack&) = delete;

    /// Frames must be freed in reverse order.
    static void* allocate(std::size_t size);
    static void deallocate(void* frame);

    void pauseAt(PausedCall& innermost) { paused_ = &innermost; }
    /// Goes on from the last pause, until the next or until the outermost call ends.
    void resume();

private:
    struct alignas(std::max_align_t) Header {
        SearchStack* stack; ///< Null for a frame that did not fit.
    };

    /// No search recurses, and the deepest needs about half of this.
    std::array<Header, 8192 / sizeof(Header)> memory_;
    std::size_t used_ = 0;
    PausedCall* paused_ = nullptr;
};

template <class T>
struct TaskResult {
    void return_value(T value) { result = std::move(value); } // NOLINT(readability-identifier-naming)
    T take() { return std::move(result); }

    T result{};
};

template <>
struct TaskResult<void> {
    void return_void() {} // NOLINT(readability-identifier-naming)
    void take() {}
};

/// What a function of a search returns if it, or one that it calls, can pause. It starts at once, like any call, so a
/// search that never pauses pays only for the frame. Destroying the outermost Task cancels the search.
///
/// Await it in the statement that makes it, and never inside `?:`, `&&` or `||`, which GCC 12 can miscompile.
template <class T = void>
class [[nodiscard]] Task {
public:
    // NOLINTBEGIN(readability-identifier-naming): the language chooses these names.
    struct promise_type : PausedCall, TaskResult<T> {
        promise_type() = default;
        static void* operator new(std::size_t size) { return SearchStack::allocate(size); }
        static void operator delete(void* frame) { SearchStack::deallocate(frame); }

        Task get_return_object() { return Task(Handle::from_promise(*this)); }
        std::suspend_never initial_suspend() noexcept { return {}; }
        std::suspend_always final_suspend() noexcept { return {}; }
        void unhandled_exception() { std::abort(); }
    };

    bool await_ready() const { return isDone(); }
    template <class Promise>
    void await_suspend(std::coroutine_handle<Promise> caller) {
        caller.promise().handle = caller;
        handle_.promise().caller = &caller.promise();
    }
    T await_resume() { return result(); }
    // NOLINTEND(readability-identifier-naming)

    Task(Task&& other) noexcept : handle_(std::exchange(other.handle_, {})) {}
    Task& operator=(Task&&) = delete;
    ~Task() {
        if (handle_)
            handle_.destroy();
    }

    bool isDone() const { return handle_.done(); }
    T result() {
        assert(isDone());
        return handle_.promise().take();
    }

private:
    using Handle = std::coroutine_handle<promise_type>;

    explicit Task(Handle handle) : handle_(handle) {}

    Handle handle_;
};

} // namespace waywright::detail
