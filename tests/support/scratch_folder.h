#pragma once

#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>

namespace waywright {

/// A folder for one test's files, removed with it.
class ScratchFolder {
public:
    ScratchFolder() { std::filesystem::create_directories(path_); }
    ScratchFolder(const ScratchFolder&) = delete;
    ~ScratchFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }

    const std::filesystem::path& path() const { return path_; }
    std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }

    std::filesystem::path write(const std::filesystem::path& name, std::string_view bytes) const {
        std::ofstream(path_ / name, std::ios::binary) << bytes;
        return path_ / name;
    }

    std::string read(const std::filesystem::path& name) const {
        std::ostringstream bytes;
        bytes << std::ifstream(path_ / name, std::ios::binary).rdbuf();
        return bytes.str();
    }

private:
    std::filesystem::path path_ =
        std::filesystem::temp_directory_path() / ("waywright-test-" + std::to_string(std::random_device{}()));
};

} // namespace waywright
