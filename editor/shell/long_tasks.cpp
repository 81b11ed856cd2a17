#include "shell/long_tasks.h"

#include "panels/panel.h"
#include "shell/dialogs.h"

#include <QtWidgets>

namespace waywright::editor {
namespace {

using namespace std::chrono_literals;

bool hasTaskEnded(const std::future<void>& task) {
    return task.wait_for(0s) == std::future_status::ready;
}

/// A progress dialog that accepts when its task ends. Cancel stops the task through its Progress, or rejects the dialog
/// at once if there is none.
class TaskDialog : public QDialog {
public:
    TaskDialog(QWidget& window, const QString& what, const std::future<void>& task, Progress* progress)
        : QDialog(&window), progress_(progress) {
        setObjectName("longTaskDialog");
        setWindowTitle("Waywright");
        setMinimumWidth(400);
        label_->setText(what + "…");
        auto* const bar = new QProgressBar;
        bar->setObjectName("longTaskProgress");
        bar->setRange(0, progress ? 100 : 0);
        auto* const column = new QVBoxLayout(this);
        column->setContentsMargins(16, 16, 16, 12);
        column->setSpacing(12);
        addWidgets(*column, {label_, bar, buttons_});
        const auto follow = [this, bar, &task] {
            if (progress_)
                bar->setValue(static_cast<int>(100 * progress_->fraction()));
            if (hasTaskEnded(task))
                accept();
        };
        auto* const poll = new QTimer(this);
        connect(poll, &QTimer::timeout, this, follow);
        poll->start(20ms);
    }

    void reject() override {
        if (!progress_)
            return QDialog::reject();
        progress_->cancel();
        label_->setText("Stopping…");
        buttons_->setEnabled(false);
    }

private:
    Progress* progress_;
    QLabel* label_ = plainLabel("longTask");
    QDialogButtonBox* buttons_ = makeDialogButtons(*this, QDialogButtonBox::Cancel);
};

} // namespace

bool LongTasks::await(const QString& what, std::function<void()> job, Progress* progress) {
    std::erase_if(abandoned_, hasTaskEnded);
    std::future<void> task = std::async(std::launch::async, std::move(job));
    if (task.wait_for(400ms) != std::future_status::ready &&
        TaskDialog(window_, what, task, progress).exec() != QDialog::Accepted) {
        abandoned_.push_back(std::move(task));
        return false;
    }
    task.get();
    return true;
}

} // namespace waywright::editor
