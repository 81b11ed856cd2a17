#pragma once

#include "document/document.h"
#include "document/worker.h"

#include <waywright/formats/map_file.h>

#include <QDateTime>
#include <QLockFile>
#include <QTimer>

#include <memory>

namespace waywright::editor {

/// The autosave file of one map. A lock file tells other editor processes that its owner is still running.
class RecoveryFile {
public:
    /// Picks a new name in the folder. Nothing is on disk until write() is called.
    explicit RecoveryFile(const std::filesystem::path& folder);
    /// Finds and locks the files whose editor is no longer running. Returns them oldest first.
    static std::vector<std::shared_ptr<RecoveryFile>> abandonedIn(const std::filesystem::path& folder);

    /// Writes the map. `origin` is the path of the map's own file, and may be empty.
    Result<> write(const Map& map, const std::filesystem::path& origin);
    void remove();

    Result<LoadedMap> read() const { return loadMap(path_); }
    std::filesystem::path origin() const;
    QDateTime writtenAt() const;

private:
    RecoveryFile(const std::filesystem::path& folder, const std::string& name);
    std::filesystem::path beside(const char* extension) const;

    std::filesystem::path path_;
    QLockFile lock_;
};

/// Writes a document's unsaved work to a recovery file, and removes that file when the document is saved or closed.
class Autosave {
public:
    /// `onOutcome` receives the result of each write.
    Autosave(Document& document, const Dispatcher& dispatcher, std::shared_ptr<RecoveryFile> file,
             std::function<void(const Result<>&)> onOutcome);
    ~Autosave();

private:
    void follow();
    void write();

    Document& document_;
    std::shared_ptr<RecoveryFile> file_;
    std::function<void(const Result<>&)> onOutcome_;
    Map finished_; ///< The map without any gesture in progress.
    QTimer delay_;
    std::optional<Worker> worker_;
    Subscription onChange_;
};

} // namespace waywright::editor
