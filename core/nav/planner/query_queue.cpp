#include "planner/query_queue.h"

#include "query/query_runner.h"

namespace waywright::detail {
namespace {

/// Thrown to unwind a search that has been cancelled.
struct Abandoned {};

std::pair<std::int64_t, std::uint64_t> rankOf(const Job& job) {
    return {-std::int64_t{job.priority}, job.serial};
}

} // namespace

QueryQueue::QueryQueue(World world, PlannerSettings settings)
    : isDeterministic_(settings.deterministic), world_(std::move(world)) {
    const int count = isDeterministic_ ? 1 : std::clamp(settings.threads, 1, 256);
    for (int worker = 0; worker < count; ++worker)
        workers_.emplace_back([this] { work(); });
}

QueryQueue::~QueryQueue() {
    const Lock lock(mutex_);
    isStopping_ = true;
    toWorkers_.notify_all();
}

void QueryQueue::push(const JobPointer& job) {
    const Lock lock(mutex_);
    waiting_.emplace(rankOf(*job), job);
    if (!isDeterministic_)
        toWorkers_.notify_one();
}

void QueryQueue::cancel(Job& job) {
    const Lock lock(mutex_);
    job.isCancelled = true;
    waiting_.erase(rankOf(job));
}

void QueryQueue::setWorld(World world, std::uint64_t revision) {
    const Lock lock(mutex_);
    std::swap(world_, world);
    revision_ = revision;
}

std::vector<JobPointer> QueryQueue::collect(std::int64_t budget) {
    Lock lock(mutex_);
    if (isDeterministic_) {
        credit_ = std::min<std::int64_t>(credit_, 0) + std::max<std::int64_t>(budget, 0);
        isWorkersTurn_ = credit_ > 0 && (running_ > 0 || !waiting_.empty());
        if (isWorkersTurn_)
            toWorkers_.notify_one();
        toOwner_.wait(lock, [&] { return !isWorkersTurn_; });
    }
    return std::exchange(finished_, {});
}

void QueryQueue::waitForOne() {
    Lock lock(mutex_);
    toOwner_.wait(lock, [&] { return isDeterministic_ || !finished_.empty() || (running_ == 0 && waiting_.empty()); });
}

void QueryQueue::work() {
    QueryContext context;
    QueryRunner runner;
    JobPointer job;
    context.meter.onSpent = [&] { renew(*job, context.meter); };
    while ((job = take(context.meter))) {
        try {
            job->plan.verdict = runner.run(context, *job->world, job->query, job->plan.path);
        } catch (const Abandoned&) {
            context.end();
        } catch (const std::exception& failure) {
            context.end();
            job->plan.path = {};
            job->plan.verdict = Error{{}, {}, failure.what()};
        }
        handBack(std::move(job), context.meter);
    }
}

void QueryQueue::awaitTurn(Lock& lock) {
    isWorkersTurn_ = false;
    toOwner_.notify_one();
    toWorkers_.wait(lock, [&] { return isWorkersTurn_ || isStopping_; });
}

void QueryQueue::grant(WorkMeter& meter) const {
    constexpr std::int64_t stepsBetweenCancelChecks = 2048;
    meter.allowance = isDeterministic_ ? credit_ : stepsBetweenCancelChecks;
}

JobPointer QueryQueue::take(WorkMeter& meter) {
    Lock lock(mutex_);
    if (isDeterministic_) {
        while (!isStopping_ && !(isWorkersTurn_ && credit_ > 0 && !waiting_.empty()))
            awaitTurn(lock);
    } else {
        toWorkers_.wait(lock, [&] { return isStopping_ || !waiting_.empty(); });
    }
    if (isStopping_)
        return nullptr;
    JobPointer job = std::move(waiting_.extract(waiting_.begin()).mapped());
    job->world = world_;
    job->plan.revision = revision_;
    ++running_;
    grant(meter);
    return job;
}

void QueryQueue::renew(const Job& job, WorkMeter& meter) {
    Lock lock(mutex_);
    if (isDeterministic_) {
        credit_ = meter.allowance;
        awaitTurn(lock);
    }
    grant(meter);
    if (job.isCancelled || isStopping_)
        throw Abandoned{};
}

void QueryQueue::handBack(JobPointer job, const WorkMeter& meter) {
    const Lock lock(mutex_);
    // A query that needs no search still costs a step, so that the budget bounds every frame's work.
    if (isDeterministic_)
        credit_ = meter.allowance - (meter.steps == 0 ? 1 : 0);
    --running_;
    finished_.push_back(std::move(job));
    if (!isDeterministic_)
        toOwner_.notify_one();
}

} // namespace waywright::detail
