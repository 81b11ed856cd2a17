#include "thread_pool.h"

#include <algorithm>

#if !defined(__EMSCRIPTEN__) || defined(__EMSCRIPTEN_PTHREADS__)
#define WAYWRIGHT_CROWD_THREADS
#include <atomic>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>
#endif

namespace waywright::detail {
namespace {

#ifdef WAYWRIGHT_CROWD_THREADS
class OwnThreads final : public JobSystem {
public:
    explicit OwnThreads(std::size_t workers) : workers_(workers) {}

    ~OwnThreads() override {
        {
            const std::scoped_lock lock(mutex_);
            isStopping_ = true;
        }
        hasWork_.notify_all();
        for (std::thread& thread : threads_)
            thread.join();
    }

    std::size_t workers() const override { return workers_; }

    /// While another loop has the threads, the caller works alone.
    void parallelFor(std::size_t count, LoopBody body) override {
        Loop loop{count, body};
        if (isTaken_.test_and_set()) {
            loop.run(0);
            return loop.rethrow();
        }
        std::unique_lock lock(mutex_);
        while (threads_.size() + 1 < workers_)
            threads_.emplace_back(&OwnThreads::serve, this, threads_.size() + 1);
        loop_ = &loop;
        ++loops_;
        lock.unlock();
        hasWork_.notify_all();
        loop.run(0);
        lock.lock();
        loop_ = nullptr;
        hasLeft_.wait(lock, [&] { return helping_ == 0; });
        isTaken_.clear();
        loop.rethrow();
    }

private:
    /// One call of parallelFor(). Threads take its indices from a shared counter.
    struct Loop {
        std::size_t count;
        LoopBody body;
        std::atomic<std::size_t> next = 0;

        void work(std::size_t worker) {
            for (std::size_t index = next++; index < count; index = next++)
                body(index, worker);
        }

#ifdef __cpp_exceptions
        // The editor carries on after std::bad_alloc, so that must reach the caller, and only once all have stopped.
        std::atomic_flag hasFailed;
        std::exception_ptr failure;

        void run(std::size_t worker) {
            try {
                work(worker);
            } catch (...) {
                if (!hasFailed.test_and_set())
                    failure = std::current_exception();
            }
        }
        void rethrow() const {
            if (failure)
                std::rethrow_exception(failure);
        }
#else
        void run(std::size_t worker) {
            work(worker);
        }
        void rethrow() const {}
#endif
    };

    void serve(std::size_t worker) {
        std::unique_lock lock(mutex_);
        for (std::size_t served = 0;;) {
            hasWork_.wait(lock, [&] { return isStopping_ || (loop_ && loops_ != served); });
            if (isStopping_)
                return;
            served = loops_;
            Loop* loop = loop_;
            ++helping_;
            lock.unlock();
            loop->run(worker);
            lock.lock();
            --helping_;
            hasLeft_.notify_one();
        }
    }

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
#endif

/// Returns null if the caller's thread is to do all the work.
std::unique_ptr<JobSystem> ownThreadsFor([[maybe_unused]] int threads) {
#ifdef WAYWRIGHT_CROWD_THREADS
    constexpr std::size_t maxThreads = 64;
    const std::size_t wanted = threads > 0 ? static_cast<std::size_t>(threads) : std::thread::hardware_concurrency();
    if (wanted > 1)
        return std::make_unique<OwnThreads>(std::min(wanted, maxThreads));
#endif
    return nullptr;
}

} // namespace

ThreadPool::ThreadPool(int threads, JobSystem* jobs)
    : ownThreads_(jobs ? nullptr : ownThreadsFor(threads)), jobs_(jobs ? jobs : ownThreads_.get()) {}

void ThreadPool::forEach(std::size_t count, std::size_t grain, Work work) {
    grain = std::max<std::size_t>(grain, 1);
    const std::size_t chunks = (count + grain - 1) / grain;
    const auto runChunk = [&](std::size_t chunk, std::size_t worker) {
        work(chunk * grain, std::min(count, (chunk + 1) * grain), worker);
    };
    if (jobs_ && chunks > 1)
        jobs_->parallelFor(chunks, runChunk);
    else
        for (std::size_t chunk = 0; chunk < chunks; ++chunk)
            runChunk(chunk, 0);
}

} // namespace waywright::detail
