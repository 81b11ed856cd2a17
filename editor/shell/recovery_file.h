#pragma once

#include <waywright/formats/map_file.h>

#include <QDateTime>
#include <QLockFile>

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

} // namespace waywright::editor
