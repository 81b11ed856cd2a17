#include "shell/long_tasks.h"

#include "panels/panel.h"

#include <QtWidgets>

namespace waywright::editor {

bool LongTasks::await(const QString& what, std::function<void()> job) {
    using namespace std::chrono_literals;
    const auto isDone = [](const std::future<void>& task) { return task.wait_for(0s) == std::future_status::ready; };
    std::erase_if(abandoned_, isDone);
    std::future<void> task = std::async(std::launch::async, std::move(job));
    if (task.wait_for(400ms) != std::future_status::ready) {
        QProgressDialog dialog({}, "Cancel", 0, 0, &window_);
        dialog.setWindowTitle("Waywright");
        dialog.setLabel(plainLabel("longTask"));
        dialog.setLabelText(what);
        QTimer poll;
        QObject::connect(&poll, &QTimer::timeout, &dialog, [&] {
            if (isDone(task))
                dialog.accept();
        });
        QObject::connect(&dialog, &QProgressDialog::canceled, &dialog, &QDialog::reject);
        poll.start(20ms);
        if (dialog.exec() != QDialog::Accepted) {
            abandoned_.push_back(std::move(task));
            return false;
        }
    }
    task.get();
    return true;
}

} // namespace waywright::editor
