#pragma once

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
        return await(what, [result, job = std::move(job)] { result->emplace(job()); }) ? std::move(*result)
                                                                                       : std::nullopt;
    }

private:
    bool await(const QString& what, std::function<void()> job);

    QWidget& window_;
    std::vector<std::future<void>> abandoned_;
};

} // namespace waywright::editor
