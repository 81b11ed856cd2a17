#pragma once

#include <filesystem>
#include <optional>

namespace waywright::editor {

/// Tells whether a file still holds what it did at first. It is polled, since change notices miss network drives and
/// files that are replaced by renaming.
class WatchedFile {
public:
    enum class State { Same, Changed, Gone };

    explicit WatchedFile(std::filesystem::path path);

    const std::filesystem::path& path() const { return path_; }
    /// Reads the file only if its time or size has changed.
    State poll();

private:
    std::filesystem::path path_;
    std::optional<std::pair<std::filesystem::file_time_type, std::uintmax_t>> stamp_;
    std::optional<std::size_t> hash_;
    std::optional<std::size_t> firstHash_;
};

} // namespace waywright::editor
