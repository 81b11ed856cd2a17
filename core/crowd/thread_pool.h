#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace waywright::detail {

/// Runs parallel loops, on threads that it starts when it first needs them.
class ThreadPool {
public:
    /// Processes the items in [first, last). `worker` is under workers(), and differs between chunks of a loop that run
    /// at the same time. Use it to choose scratch memory, and let no result depend on it.
    using Work = std::function<void(std::size_t first, std::size_t last, std::size_t worker)>;

    /// `threads` includes the caller's thread. 0 means one for each core.
    explicit ThreadPool(int threads);
    ThreadPool(const ThreadPool&) = delete;
    ThreadPool& operator=(const ThreadPool&) = delete;
    ~ThreadPool();

    std::size_t workers() const { return workers_; }

    /// Splits `count` items into chunks of `grain`, the same on any number of threads, and returns when all are done.
    /// It rethrows an exception from a chunk. While another loop has the pool, the caller works alone.
    void forEach(std::size_t count, std::size_t grain, const Work& work);

private:
    struct Loop;

    void serve(std::size_t worker);

    std::size_t workers_;
    std::atomic_flag isTaken_;
    std::mutex mutex_;
    std::condition_variable hasWork_;
    std::condition_variable hasLeft_;
    Loop* loop_ = nullptr; ///< Set while threads may still join the loop.
    std::size_t loops_ = 0;
    std::size_t helping_ = 0;
    bool isStopping_ = false;
    std::vector<std::thread> threads_;
};

} // namespace waywright::detail
