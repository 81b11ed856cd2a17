#include "document/worker.h"

#include <utility>

namespace waywright::editor {

Worker::Worker(Dispatcher dispatcher) : dispatcher_(std::move(dispatcher)), thread_([this] { run(); }) {}

Worker::~Worker() {
    {
        const std::lock_guard lock(mutex_);
        stopping_ = true;
    }
    wake_.notify_one();
    thread_.join();
}

void Worker::submit(Job job) {
    {
        const std::lock_guard lock(mutex_);
        waiting_ = std::move(job);
        ++submitted_;
    }
    wake_.notify_one();
}

void Worker::run() {
    while (true) {
        std::unique_lock lock(mutex_);
        wake_.wait(lock, [&] { return stopping_ || waiting_; });
        if (stopping_)
            return;
        const Job job = std::exchange(waiting_, nullptr);
        const std::uint64_t number = submitted_;
        lock.unlock();

        Task finish;
        try {
            finish = job();
        } catch (const std::exception& fault) {
            // Running out of memory here must not take unsaved work with it.
            finish = [this, what = std::string(fault.what())] { dispatcher_.reportFault(what); };
        }
        dispatcher_.post([alive = std::weak_ptr(delivered_), number, finish = std::move(finish)] {
            if (const auto delivered = alive.lock()) {
                *delivered = number;
                finish();
            }
        });
    }
}

} // namespace waywright::editor
