#include "shell/autosave.h"

#include "shell/dialogs.h"

#include <waywright/formats/files.h>

#include <QDir>
#include <QUuid>

namespace waywright::editor {
namespace {

namespace fs = std::filesystem;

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

RecoveryFile::RecoveryFile(const fs::path& folder)
    : RecoveryFile(folder, QUuid::createUuid().toString(QUuid::Id128).toStdString()) {}

RecoveryFile::RecoveryFile(const fs::path& folder, const std::string& name)
    : path_(folder / (name + ".wwmap")), lock_(fromPath(beside(".lock"))) {
    // The lock never expires with age. It becomes stale only when its process ends.
    lock_.setStaleLockTime(0);
}

std::vector<std::shared_ptr<RecoveryFile>> RecoveryFile::abandonedIn(const fs::path& folder) {
    std::vector<std::shared_ptr<RecoveryFile>> abandoned;
    for (const QFileInfo& file :
         QDir(fromPath(folder)).entryInfoList({"*.wwmap"}, QDir::Files, QDir::Time | QDir::Reversed))
        if (std::shared_ptr<RecoveryFile> claimed(new RecoveryFile(folder, file.completeBaseName().toStdString()));
            claimed->lock_.tryLock())
            abandoned.push_back(std::move(claimed));
    return abandoned;
}

fs::path RecoveryFile::beside(const char* extension) const {
    return fs::path(path_).replace_extension(extension);
}

Result<> RecoveryFile::write(const Map& map, const fs::path& origin) {
    std::error_code ignored; // The writes below report any failure.
    fs::create_directories(path_.parent_path(), ignored);
    if (!lock_.isLocked())
        lock_.tryLock();
    // An example's name has no extension and is not a path, so it must not be made absolute.
    const fs::path whole = origin.has_extension() ? fs::absolute(origin, ignored) : origin;
    const WriteGuard guard = WriteGuard().allow(path_).allow(beside(".origin"));
    if (Result<> noted = guard.write({beside(".origin")}, whole.string()); !noted)
        return noted;
    return guard.write({path_}, mapText(map, path_));
}

void RecoveryFile::remove() {
    std::error_code absent;
    fs::remove(path_, absent);
    fs::remove(beside(".origin"), absent);
    lock_.unlock();
}

fs::path RecoveryFile::origin() const {
    const Result<std::string> name = readBinaryFile(beside(".origin"));
    return name ? *name : "";
}

QDateTime RecoveryFile::writtenAt() const {
    return QFileInfo(fromPath(path_)).lastModified();
}

} // namespace waywright::editor
