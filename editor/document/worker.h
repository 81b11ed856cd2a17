#pragma once

#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <thread>

namespace waywright::editor {

using Task = std::function<void()>;

/// How background work gets back to the thread that owns the document.
struct Dispatcher {
    std::function<void(Task)> post;                      ///< Called on any thread; runs the task on the owner's.
    std::function<void(const std::string&)> reportFault; ///< Called on the owner's thread when a job has thrown.
};

/// Runs jobs on a thread of its own. A job that has not begun is replaced by the next, so a burst of edits costs two.
class Worker {
public:
    /// Does the work, and returns what is to be done with the result on the owner's thread.
    using Job = std::function<Task()>;

    explicit Worker(Dispatcher dispatcher);
    /// Waits for the job under way, and drops every result not yet delivered.
    ~Worker();

    void submit(Job job);
    /// Whether the result of the last job is still to come.
    bool busy() const { return *delivered_ != submitted_; }

private:
    void run();

    Dispatcher dispatcher_;
    std::shared_ptr<std::uint64_t> delivered_ = std::make_shared<std::uint64_t>(0);
    std::mutex mutex_;
    std::condition_variable wake_;
    Job waiting_;
    std::uint64_t submitted_ = 0;
    bool stopping_ = false;
    std::thread thread_;
};

/// Measures wall time from its construction.
class Stopwatch {
public:
    double seconds() const { return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count(); }

private:
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

} // namespace waywright::editor
