#include "shell/autosave.h"

namespace waywright::editor {
namespace {

constexpr int minDelayMilliseconds = 1000;
/// The delay is at least this many times the last write's duration, so that a large map does not keep a core busy.
constexpr int delayPerWriteTime = 10;

} // namespace

Autosave::Autosave(Document& document, const Dispatcher& dispatcher, std::shared_ptr<RecoveryFile> file,
                   std::function<void(const Result<>&)> onOutcome)
    : document_(document), file_(std::move(file)), onOutcome_(std::move(onOutcome)), worker_(dispatcher) {
    delay_.setSingleShot(true);
    delay_.setInterval(minDelayMilliseconds);
    delay_.callOnTimeout([this] { write(); });
    onChange_ = document.changed.subscribe([this](Change change) {
        if (change == Change::History)
            follow();
    });
    follow();
}

Autosave::~Autosave() {
    worker_.reset();
    file_->remove();
}

void Autosave::follow() {
    if (!document_.editing())
        finished_ = document_.map();
    if (!document_.modified()) {
        delay_.stop();
        worker_->submit([this]() -> Task {
            file_->remove();
            return [this] { onOutcome_({}); };
        });
    } else if (!delay_.isActive()) {
        delay_.start();
    }
}

void Autosave::write() {
    worker_->submit([this, map = finished_, origin = document_.file()]() -> Task {
        const Stopwatch stopwatch;
        const Result<> outcome = file_->write(map, origin);
        return [this, outcome, took = static_cast<int>(1000 * stopwatch.seconds())] {
            delay_.setInterval(std::max(minDelayMilliseconds, delayPerWriteTime * took));
            onOutcome_(outcome);
            if (!outcome && document_.modified())
                delay_.start();
        };
    });
}

} // namespace waywright::editor
