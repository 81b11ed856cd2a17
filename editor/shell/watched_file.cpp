#include "shell/watched_file.h"

#include <waywright/formats/files.h>

namespace waywright::editor {

WatchedFile::WatchedFile(std::filesystem::path path) : path_(std::move(path)) {
    poll();
    firstHash_ = hash_;
}

WatchedFile::State WatchedFile::poll() {
    std::error_code absent;
    const std::pair stamp{last_write_time(path_, absent), file_size(path_, absent)};
    if (absent) {
        stamp_.reset();
        hash_.reset();
    } else if (std::exchange(stamp_, stamp) != stamp) {
        if (const Result<std::string> bytes = readBinaryFile(path_))
            hash_ = std::hash<std::string>{}(*bytes);
    }
    if (hash_ == firstHash_)
        return State::Same;
    return hash_ ? State::Changed : State::Gone;
}

} // namespace waywright::editor
