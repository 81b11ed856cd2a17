#pragma once

#include <waywright/base/progress.h>

#include <QString>

#include <functional>
#include <future>
#include <optional>

class QWidget;

namespace waywright::editor {

/// Runs blocking work on another thread, and shows a dialog with a Cancel button if it takes more than 0.4 seconds.
class LongTasks {
public:
    explicit LongTasks(QWidget& window) : window_(window) {}

    /// Runs a job and returns its result, or nothing if the user cancels. A cancelled job still runs to its end, so it
    /// must own all its data and have no side effects.
    template <class Job>
    std::optional<std::invoke_result_t<Job>> run(const QString& what, Job job) {
        const auto result = std::make_shared<std::optional<std::invoke_result_t<Job>>>();
        return await(
                   what, [result, job = std::move(job)] { result->emplace(job()); }, nullptr)
                   ? std::move(*result)
                   : std::nullopt;
    }

    /// Runs a job that takes a Progress and returns a Result. The dialog shows the progress, and Cancel stops the job.
    /// Returns nothing if it was stopped. A job that succeeds before it sees the cancellation still returns its result.
    template <class Job>
    std::optional<std::invoke_result_t<Job, Progress&>> runStoppable(const QString& what, Job job) {
        const auto result = std::make_shared<std::optional<std::invoke_result_t<Job, Progress&>>>();
        const auto progress = std::make_shared<Progress>();
        const bool hasEnded = await(
            what, [result, progress, job = std::move(job)] { result->emplace(job(*progress)); }, progress.get());
        return hasEnded && (**result || !progress->cancelled()) ? std::move(*result) : std::nullopt;
    }

private:
    /// Runs the job and waits. Returns false if the user abandoned it.
    bool await(const QString& what, std::function<void()> job, Progress* progress);

    QWidget& window_;
    std::vector<std::future<void>> abandoned_;
};

} // namespace waywright::editor
