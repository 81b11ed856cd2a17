#include "thread_pool.h"

#include <algorithm>

namespace waywright::detail {

/// One call of forEach(). Threads take its chunks from a shared counter.
struct ThreadPool::Loop {
    std::size_t count;
    std::size_t grain;
    const Work& work;
    std::atomic<std::size_t> next = 0;
    std::atomic_flag hasFailed;
    std::exception_ptr failure;

    void runChunks(std::size_t worker) {
        try {
            for (std::size_t first = next.fetch_add(grain); first < count; first = next.fetch_add(grain))
                work(first, std::min(count, first + grain), worker);
        } catch (...) {
            if (!hasFailed.test_and_set())
                failure = std::current_exception();
        }
    }
};

ThreadPool::ThreadPool(int threads) {
    constexpr std::size_t maxThreads = 64;
    const std::size_t wanted = threads > 0 ? static_cast<std::size_t>(threads) : std::thread::hardware_concurrency();
    workers_ = std::clamp<std::size_t>(wanted, 1, maxThreads);
}

ThreadPool::~ThreadPool() {
    {
        const std::scoped_lock lock(mutex_);
        isStopping_ = true;
    }
    hasWork_.notify_all();
    for (std::thread& thread : threads_)
        thread.join();
}

void ThreadPool::forEach(std::size_t count, std::size_t grain, const Work& work) {
    Loop loop{count, std::max<std::size_t>(grain, 1), work};
    if (workers_ == 1 || count <= loop.grain || isTaken_.test_and_set()) {
        loop.runChunks(0);
    } else {
        std::unique_lock lock(mutex_);
        while (threads_.size() + 1 < workers_)
            threads_.emplace_back(&ThreadPool::serve, this, threads_.size() + 1);
        loop_ = &loop;
        ++loops_;
        lock.unlock();
        hasWork_.notify_all();
        loop.runChunks(0);
        lock.lock();
        loop_ = nullptr;
        hasLeft_.wait(lock, [&] { return helping_ == 0; });
        isTaken_.clear();
    }
    if (loop.failure)
        std::rethrow_exception(loop.failure);
}

void ThreadPool::serve(std::size_t worker) {
    std::unique_lock lock(mutex_);
    for (std::size_t served = 0;;) {
        hasWork_.wait(lock, [&] { return isStopping_ || (loop_ && loops_ != served); });
        if (isStopping_)
            return;
        served = loops_;
        Loop* loop = loop_;
        ++helping_;
        lock.unlock();
        loop->runChunks(worker);
        lock.lock();
        --helping_;
        hasLeft_.notify_one();
    }
}

} // namespace waywright::detail
