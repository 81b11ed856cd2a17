#pragma once

#include <waywright/base/progress.h>

#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

namespace waywright::editor {

using Task = std::function<void()>;

/// Passes the results of background work to the owner's thread, which is the one that owns the document.
struct Dispatcher {
    std::function<void(Task)> post; ///< May be called on any thread. Queues the task for the owner's.
    std::function<void(const std::string&)> reportFault; ///< Called on the owner's thread when a job has thrown.
};

/// Measures wall-clock time since its construction.
class Stopwatch {
public:
    double seconds() const { return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count(); }

private:
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

/// The progress of a running job.
struct JobStatus {
    double seconds = 0;  ///< The time since the worker was last idle or delivered a result.
    double fraction = 0; ///< From 0 to 1. It stays 0 if the job does not report it.
};

/// Runs jobs on its own thread. A new job replaces one that has not begun, so a burst of edits costs only two jobs.
class Worker {
public:
    /// A job runs on the worker thread, and returns a task that delivers the result on the owner's thread.
    using Job = std::function<Task()>;
    /// A job that reports how far it has got, and stops early if it is cancelled.
    using LongJob = std::function<Task(Progress&)>;

    explicit Worker(Dispatcher dispatcher);
    /// Cancels the job under way and waits for it, and drops every result not yet delivered.
    ~Worker();

    void submit(Job job);
    void submit(LongJob job);
    /// Cancels all submitted jobs. None of their results is delivered.
    void cancel();
    /// Whether the result of the last job is still to come.
    bool busy() const { return *delivered_ != submitted_; }
    /// Returns nothing unless the worker is busy.
    std::optional<JobStatus> jobStatus() const;

private:
    void run();

    Dispatcher dispatcher_;
    std::shared_ptr<std::uint64_t> delivered_ = std::make_shared<std::uint64_t>(0);
    Stopwatch sinceResult_;
    mutable std::mutex mutex_;
    std::condition_variable wake_;
    LongJob waiting_;
    std::shared_ptr<Progress> progress_; ///< Belongs to the running job, and is null between jobs.
    std::uint64_t submitted_ = 0;
    bool stopping_ = false;
    std::thread thread_;
};

} // namespace waywright::editor
