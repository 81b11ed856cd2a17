#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace waywright::detail {

/// Shares a loop among threads, which it starts when it first needs them.
class ThreadPool {
public:
    /// Does the items from `first` up to but not including `last`. `worker` is under workers(), and no two pieces of
    /// one loop run with the same at once: use it to choose scratch memory, and let nothing else depend on it.
    using Work = std::function<void(std::size_t first, std::size_t last, std::size_t worker)>;

    /// With the caller's, it uses this many threads at most; 0 is one for each core.
    explicit ThreadPool(int threads);
    ThreadPool(const ThreadPool&) = delete;
    ThreadPool& operator=(const ThreadPool&) = delete;
    ~ThreadPool();

    std::size_t workers() const { return workers_; }

    /// Cuts `count` items into pieces of `grain`, which are the same on any number of threads, and returns when all are
    /// done. An exception from a piece is thrown on. While another loop has the pool, the caller works alone.
    void forEach(std::size_t count, std::size_t grain, const Work& work);

private:
    struct Loop;

    void serve(std::size_t worker);

    std::size_t workers_;
    std::atomic_flag isTaken_;
    std::mutex mutex_;
    std::condition_variable hasWork_;
    std::condition_variable hasLeft_;
    Loop* loop_ = nullptr; ///< While helpers may still join it.
    std::size_t loops_ = 0;
    std::size_t helping_ = 0;
    bool isStopping_ = false;
    std::vector<std::thread> threads_;
};

} // namespace waywright::detail
