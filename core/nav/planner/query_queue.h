#pragma once

#include <waywright/base/job_system.h>
#include <waywright/nav/navigator.h>
#include <waywright/nav/planner.h>

#include <thread>

namespace waywright::detail {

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

/// Runs jobs in order of priority, each as a sliced search: on its own threads, on the game's, or inside collect().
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
    /// Returns the finished jobs. If nothing works in the background, it first searches for `budget` steps.
    std::vector<JobPointer> collect(std::int64_t budget);
    /// Returns when a job is finished, or none is left.
    void finishOne();

private:
    struct Shared;

    /// Asks the game's job system for as many workers as there is work for. Returns whether it has any.
    bool recruit();
    /// Searches on the caller's thread, starting a job if none is paused. Returns the steps spent, or 0 if no job is
    /// left.
    std::int64_t searchHere(std::int64_t budget);

    std::shared_ptr<Shared> shared_;
    JobSystem* jobSystem_ = nullptr;
    std::size_t maxWorkers_ = 0;
    std::vector<std::thread> threads_;

    JobPointer paused_; ///< The job that `navigator_` is part of the way through.
    Navigator navigator_;
    std::int64_t credit_ = 0; ///< Below zero after a slice that ran over its budget.
};

} // namespace waywright::detail
