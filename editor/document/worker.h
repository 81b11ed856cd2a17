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

/// How background work gets back to the thread that owns the document.
struct Dispatcher {
    std::function<void(Task)> post;                      ///< Called on any thread; runs the task on the owner's.
    std::function<void(const std::string&)> reportFault; ///< Called on the owner's thread when a job has thrown.
};

/// Measures wall time from its construction.
class Stopwatch {
public:
    double seconds() const { return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count(); }

private:
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

/// How a job that is awaited is getting on.
struct Activity {
    double seconds = 0;  ///< Since its worker was idle or last delivered a result.
    double fraction = 0; ///< 0 if it does not say.
};

/// Runs jobs on a thread of its own. A job that has not begun is replaced by the next, so a burst of edits costs two.
class Worker {
public:
    /// Does the work, and returns what is to be done with the result on the owner's thread.
    using Job = std::function<Task()>;
    /// A job that reports how far it has got, and stops early if it is cancelled.
    using LongJob = std::function<Task(Progress&)>;

    explicit Worker(Dispatcher dispatcher);
    /// Cancels the job under way and waits for it, and drops every result not yet delivered.
    ~Worker();

    void submit(Job job);
    void submit(LongJob job);
    /// Gives up on every job so far: none of their results is delivered.
    void cancel();
    /// Whether the result of the last job is still to come.
    bool busy() const { return *delivered_ != submitted_; }
    /// Nothing unless it is busy.
    std::optional<Activity> activity() const;

private:
    void run();

    Dispatcher dispatcher_;
    std::shared_ptr<std::uint64_t> delivered_ = std::make_shared<std::uint64_t>(0);
    Stopwatch sinceNews_;
    mutable std::mutex mutex_;
    std::condition_variable wake_;
    LongJob waiting_;
    std::shared_ptr<Progress> progress_; ///< Of the job under way, if there is one.
    std::uint64_t submitted_ = 0;
    bool stopping_ = false;
    std::thread thread_;
};

} // namespace waywright::editor
