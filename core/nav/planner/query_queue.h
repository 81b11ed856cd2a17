#pragma once

#include <waywright/nav/planner.h>

#include <condition_variable>
#include <map>
#include <mutex>
#include <thread>

namespace waywright::detail {

class WorkMeter;

/// One run of one query. Its worker writes `plan` and `world`; the owner reads them once it is handed back.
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

/// Runs jobs on worker threads, by priority.
class QueryQueue {
public:
    QueryQueue(World world, PlannerSettings settings);
    QueryQueue(const QueryQueue&) = delete;
    QueryQueue& operator=(const QueryQueue&) = delete;
    ~QueryQueue();

    void push(const JobPointer& job);
    /// The job may still be handed back.
    void cancel(Job& job);
    void setWorld(World world, std::uint64_t revision);
    /// Hands back the finished jobs, after letting a deterministic queue work for the budget.
    std::vector<JobPointer> collect(std::int64_t budget);
    /// Blocks until a job is finished or none is left. A deterministic queue has nothing to wait for.
    void waitForOne();

private:
    using Lock = std::unique_lock<std::mutex>;

    void work();
    JobPointer take(WorkMeter& meter);
    /// Called mid-search: waits for leave to go on, and throws if the job is no longer wanted.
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
    /// When deterministic, the worker and the owner take turns, and `credit_` is the steps left to spend.
    bool isWorkersTurn_ = false;
    std::int64_t credit_ = 0;
    std::vector<std::jthread> workers_;
};

} // namespace waywright::detail
