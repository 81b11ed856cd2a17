#pragma once

#include <waywright/nav/planner.h>

#include <condition_variable>
#include <map>
#include <mutex>
#include <thread>

namespace waywright::detail {

class WorkMeter;

/// One run of one query. The worker writes `plan` and `world`, and the owner reads them once the job is finished.
struct Job {
    Ticket ticket{};
    PathQuery query;
    int priority = 0;
    std::uint64_t serial = 0;
    bool isCancelled = false;
    std::optional<World> world;
    Plan plan;
};
using JobPointer = std::shared_ptr<Job>;

/// Runs jobs on worker threads, in order of priority.
class QueryQueue {
public:
    QueryQueue(World world, PlannerSettings settings);
    QueryQueue(const QueryQueue&) = delete;
    QueryQueue& operator=(const QueryQueue&) = delete;
    ~QueryQueue();

    void push(const JobPointer& job);
    /// A cancelled job may still come back from collect().
    void cancel(Job& job);
    void setWorld(World world, std::uint64_t revision);
    /// Returns the finished jobs. A deterministic queue first works for `budget` steps.
    std::vector<JobPointer> collect(std::int64_t budget);
    /// Blocks until a job is finished or none is left. A deterministic queue returns at once.
    void waitForOne();

private:
    using Lock = std::unique_lock<std::mutex>;

    void work();
    JobPointer take(WorkMeter& meter);
    /// Called during a search when its allowance runs out. It waits for more, and throws if the job was cancelled.
    void renew(const Job& job, WorkMeter& meter);
    void handBack(JobPointer job, const WorkMeter& meter);
    void awaitTurn(Lock& lock);
    void grant(WorkMeter& meter) const;

    const bool isDeterministic_;
    std::mutex mutex_;
    std::condition_variable toWorkers_;
    std::condition_variable toOwner_;
    World world_;
    std::uint64_t revision_ = 0;
    std::map<std::pair<std::int64_t, std::uint64_t>, JobPointer> waiting_;
    std::vector<JobPointer> finished_;
    int running_ = 0;
    bool isStopping_ = false;
    /// In a deterministic queue, the worker and the owner take turns. `credit_` holds the steps left to spend.
    bool isWorkersTurn_ = false;
    std::int64_t credit_ = 0;
    std::vector<std::jthread> workers_;
};

} // namespace waywright::detail
