#include "planner/query_queue.h"

#include <condition_variable>
#include <map>
#include <mutex>

namespace waywright::detail {
namespace {

using QueueLock = std::unique_lock<std::mutex>;

#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
constexpr bool canStartThreads = false;
#else
constexpr bool canStartThreads = true;
#endif
constexpr std::int64_t stepsBetweenCancelChecks = 2048;

std::pair<std::int64_t, std::uint64_t> rankOf(const Job& job) {
    return {-std::int64_t{job.priority}, job.serial};
}

} // namespace

/// What the owner shares with its workers. The game may start a worker after the planner is gone, so this can outlive
/// it.
struct QueryQueue::Shared {
    /// Takes the first waiting job, and begins its search with the lock released.
    JobPointer begin(Navigator& navigator, QueueLock& lock) {
        JobPointer job = std::move(waiting.extract(waiting.begin()).mapped());
        job->plan.revision = revision;
        job->world = world;
        lock.unlock();
        job->plan.verdict = navigator.beginPath(*job->world, job->query, job->plan.path);
        lock.lock();
        return job;
    }

    /// Runs jobs until none is waiting.
    void work(QueueLock& lock) {
        if (isStopping || waiting.empty())
            return;
        ++working;
        if (idleNavigators.empty())
            idleNavigators.emplace_back();
        Navigator navigator = std::move(idleNavigators.back());
        idleNavigators.pop_back();
        while (!isStopping && !waiting.empty()) {
            JobPointer job = begin(navigator, lock);
            while (navigator.isSearching() && !job->isCancelled && !isStopping) {
                lock.unlock();
                navigator.continuePath(stepsBetweenCancelChecks);
                lock.lock();
            }
            navigator.cancelPath();
            finished.push_back(std::move(job));
            toOwner.notify_one();
        }
        idleNavigators.push_back(std::move(navigator));
        --working;
        toOwner.notify_one();
    }

    void runThread() {
        for (QueueLock lock(mutex); !isStopping; work(lock))
            toThreads.wait(lock, [&] { return isStopping || !waiting.empty(); });
    }

    static void runRecruit(void* argument) {
        Shared& shared = *static_cast<Shared*>(argument);
        std::shared_ptr<Shared> last; // It must outlive the lock.
        QueueLock lock(shared.mutex);
        shared.work(lock);
        if (--shared.recruits == 0)
            last.swap(shared.self);
    }

    std::mutex mutex;
    std::condition_variable toThreads;
    std::condition_variable toOwner;
    std::optional<World> world;
    std::uint64_t revision = 0;
    std::map<std::pair<std::int64_t, std::uint64_t>, JobPointer> waiting;
    std::vector<JobPointer> finished;
    std::vector<Navigator> idleNavigators;
    std::size_t working = 0;
    std::size_t recruits = 0;     ///< The game's jobs that have yet to end, whether they have started or not.
    std::shared_ptr<Shared> self; ///< Set while there are any.
    bool isStopping = false;
};

QueryQueue::QueryQueue(World world, PlannerSettings settings) : shared_(std::make_shared<Shared>()) {
    shared_->world = std::move(world);
    const auto wanted = static_cast<std::size_t>(settings.deterministic ? 0 : std::clamp(settings.threads, 0, 256));
    if (settings.jobs) {
        jobSystem_ = settings.jobs;
        maxWorkers_ = std::min(wanted, settings.jobs->workers());
    } else if (canStartThreads) {
        while (threads_.size() < wanted)
            threads_.emplace_back(&Shared::runThread, shared_.get());
    }
}

QueryQueue::~QueryQueue() {
    QueueLock lock(shared_->mutex);
    shared_->isStopping = true;
    shared_->toThreads.notify_all();
    shared_->toOwner.wait(lock, [&] { return shared_->working == 0; });
    shared_->world.reset();
    shared_->waiting.clear();
    shared_->finished.clear();
    shared_->idleNavigators.clear();
    lock.unlock();
    for (std::thread& thread : threads_)
        thread.join();
}

void QueryQueue::push(const JobPointer& job) {
    QueueLock lock(shared_->mutex);
    shared_->waiting.emplace(rankOf(*job), job);
    lock.unlock();
    shared_->toThreads.notify_one();
    recruit();
}

bool QueryQueue::recruit() {
    QueueLock lock(shared_->mutex);
    while (shared_->recruits < std::min(maxWorkers_, shared_->working + shared_->waiting.size())) {
        ++shared_->recruits;
        shared_->self = shared_;
        lock.unlock();
        const bool isAccepted = jobSystem_->runInBackground(&Shared::runRecruit, shared_.get());
        lock.lock();
        if (!isAccepted) {
            if (--shared_->recruits == 0)
                shared_->self.reset();
            break;
        }
    }
    return shared_->recruits > 0;
}

void QueryQueue::cancel(Job& job) {
    if (&job == paused_.get()) {
        navigator_.cancelPath();
        paused_.reset();
    }
    const QueueLock lock(shared_->mutex);
    job.isCancelled = true;
    shared_->waiting.erase(rankOf(job));
}

void QueryQueue::setWorld(World world, std::uint64_t revision) {
    const QueueLock lock(shared_->mutex);
    std::swap(*shared_->world, world);
    shared_->revision = revision;
}

std::int64_t QueryQueue::searchHere(std::int64_t budget) {
    if (!paused_) {
        QueueLock lock(shared_->mutex);
        if (shared_->waiting.empty())
            return 0;
        paused_ = shared_->begin(navigator_, lock);
    }
    const std::int64_t before = navigator_.stepsSearched();
    if (navigator_.continuePath(budget)) {
        const QueueLock lock(shared_->mutex);
        shared_->finished.push_back(std::move(paused_));
    }
    // A query that needs no search still costs a step, so that the budget bounds every frame's work.
    return std::max<std::int64_t>(navigator_.stepsSearched() - before, 1);
}

std::vector<JobPointer> QueryQueue::collect(std::int64_t budget) {
    if (threads_.empty()) {
        const bool hasWorkers = recruit();
        credit_ = std::min<std::int64_t>(credit_, 0) + std::max<std::int64_t>(budget, 0);
        for (std::int64_t spent = 1; credit_ > 0 && spent > 0 && (paused_ || !hasWorkers); credit_ -= spent)
            spent = searchHere(credit_);
    }
    const QueueLock lock(shared_->mutex);
    return std::exchange(shared_->finished, {});
}

void QueryQueue::finishOne() {
    // The game's workers may be busy, or may include this very thread, so their work is not waited for until it starts.
    if (threads_.empty() && searchHere(std::numeric_limits<std::int64_t>::max()) > 0)
        return;
    QueueLock lock(shared_->mutex);
    shared_->toOwner.wait(
        lock, [&] { return !shared_->finished.empty() || (shared_->working == 0 && shared_->waiting.empty()); });
}

} // namespace waywright::detail
