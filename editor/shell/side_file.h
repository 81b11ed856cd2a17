#pragma once

#include <waywright/formats/map_file.h>

#include <QDateTime>
#include <QLockFile>

#include <memory>

namespace waywright::editor {

/// Holds one map's unsaved work, away from its own file. A lock tells other editors that its owner is still running.
class SideFile {
public:
    /// A new one, which is not on disk until it is written.
    explicit SideFile(const std::filesystem::path& folder);
    /// Those whose editor stopped without closing them, the oldest first. Each now belongs to the caller.
    static std::vector<std::shared_ptr<SideFile>> abandonedIn(const std::filesystem::path& folder);

    /// `origin` is the map's own file, or empty.
    Result<> write(const Map& map, const std::filesystem::path& origin);
    void remove();

    Result<LoadedMap> read() const { return loadMap(path_); }
    std::filesystem::path origin() const;
    QDateTime writtenAt() const;

private:
    SideFile(const std::filesystem::path& folder, const std::string& name);
    std::filesystem::path beside(const char* extension) const;

    std::filesystem::path path_;
    QLockFile lock_;
};

} // namespace waywright::editor
