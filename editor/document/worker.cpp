#include "document/worker.h"

#include <cassert>
#include <utility>

#ifdef __linux__
#include <sys/resource.h>
#endif

namespace waywright::editor {

Worker::Worker(Dispatcher dispatcher) : dispatcher_(std::move(dispatcher)), thread_([this] { run(); }) {}

Worker::~Worker() {
    assert(std::this_thread::get_id() != thread_.get_id());
    cancel();
    {
        const std::lock_guard lock(mutex_);
        stopping_ = true;
    }
    wake_.notify_one();
    thread_.join();
}

void Worker::submit(Job job) {
    submit([job = std::move(job)](Progress&) { return job(); });
}

void Worker::submit(LongJob job) {
    assert(job && std::this_thread::get_id() != thread_.get_id());
    if (!busy())
        sinceResult_ = {};
    {
        const std::lock_guard lock(mutex_);
        waiting_ = std::move(job);
        ++submitted_;
    }
    wake_.notify_one();
}

void Worker::cancel() {
    const std::lock_guard lock(mutex_);
    waiting_ = nullptr;
    *delivered_ = submitted_;
    if (progress_)
        progress_->cancel();
}

std::optional<JobStatus> Worker::jobStatus() const {
    if (!busy())
        return std::nullopt;
    const std::lock_guard lock(mutex_);
    return JobStatus{sinceResult_.seconds(), progress_ && !progress_->cancelled() ? progress_->fraction() : 0};
}

void Worker::run() {
#ifdef __linux__
    // Lower this thread's priority, so that the UI stays responsive with more workers than cores. Standard C++ has no
    // call for this. On other platforms the thread keeps its normal priority.
    constexpr int niceness = 10;
    setpriority(PRIO_PROCESS, 0, niceness);
#endif
    while (true) {
        std::unique_lock lock(mutex_);
        wake_.wait(lock, [&] { return stopping_ || waiting_; });
        if (stopping_)
            return;
        const LongJob job = std::exchange(waiting_, nullptr);
        const std::uint64_t number = submitted_;
        const auto progress = progress_ = std::make_shared<Progress>();
        lock.unlock();

        Task finish;
        try {
            finish = job(*progress);
        } catch (const std::exception& fault) {
            // An exception such as std::bad_alloc must not end the program and lose unsaved work.
            finish = [this, what = std::string(fault.what())] { dispatcher_.reportFault(what); };
        }
        lock.lock();
        progress_.reset();
        lock.unlock();
        dispatcher_.post([this, alive = std::weak_ptr(delivered_), number, finish = std::move(finish)] {
            if (const auto delivered = alive.lock(); delivered && *delivered < number) {
                sinceResult_ = {};
                *delivered = number;
                finish();
            }
        });
    }
}

} // namespace waywright::editor
