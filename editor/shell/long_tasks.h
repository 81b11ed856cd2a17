#pragma once

#include <waywright/base/progress.h>

#include <QString>

#include <functional>
#include <future>
#include <optional>

class QWidget;

namespace waywright::editor {

/// Runs work that the user waits for on a thread of its own, with a dialog to cancel it if it takes long.
class LongTasks {
public:
    explicit LongTasks(QWidget& window) : window_(window) {}

    /// Nothing if it was cancelled. The job then runs out unseen, so it must own all that it uses and change nothing.
    template <class Job>
    std::optional<std::invoke_result_t<Job>> run(const QString& what, Job job) {
        const auto result = std::make_shared<std::optional<std::invoke_result_t<Job>>>();
        return await(
                   what, [result, job = std::move(job)] { result->emplace(job()); }, nullptr)
                   ? std::move(*result)
                   : std::nullopt;
    }

    /// For a job that takes a Progress and returns a Result: it fills the dialog's bar, and Cancel stops it. Nothing if
    /// it was stopped; one that succeeds before it hears of that still gives its result.
    template <class Job>
    std::optional<std::invoke_result_t<Job, Progress&>> runStoppable(const QString& what, Job job) {
        const auto result = std::make_shared<std::optional<std::invoke_result_t<Job, Progress&>>>();
        const auto progress = std::make_shared<Progress>();
        const bool hasEnded = await(
            what, [result, progress, job = std::move(job)] { result->emplace(job(*progress)); }, progress.get());
        return hasEnded && (**result || !progress->cancelled()) ? std::move(*result) : std::nullopt;
    }

private:
    /// Whether the job has ended.
    bool await(const QString& what, std::function<void()> job, Progress* progress);

    QWidget& window_;
    std::vector<std::future<void>> abandoned_;
};

} // namespace waywright::editor
