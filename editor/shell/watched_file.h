#pragma once

#include <filesystem>
#include <optional>

namespace waywright::editor {

/// Detects changes to a file's content. It polls, because QFileSystemWatcher misses network drives and loses files that
/// are replaced by renaming.
class WatchedFile {
public:
    enum class State { Same, Changed, Gone };

    explicit WatchedFile(std::filesystem::path path);

    const std::filesystem::path& path() const { return path_; }
    /// Compares the file with its first content. The file is read only if its time or size has changed.
    State poll();

private:
    std::filesystem::path path_;
    std::optional<std::pair<std::filesystem::file_time_type, std::uintmax_t>> stamp_;
    std::optional<std::size_t> hash_;
    std::optional<std::size_t> firstHash_;
};

} // namespace waywright::editor
