#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>

/// Where a write would really land.
namespace waywright::formats {

/// Absolute, with every link followed, even to a file that does not exist yet.
std::filesystem::path realPath(const std::filesystem::path& path);
/// Under any two names, hard links among them. The file need not exist.
bool isSameFile(const std::filesystem::path& one, const std::filesystem::path& other);

/// Whether it is a pipe, a device or one of the program's open files, which are written to and never replaced.
bool isStream(const std::filesystem::path& path);
/// Opens a file as fopen() does, and returns null on failure.
std::shared_ptr<std::FILE> openFile(const std::filesystem::path& path, const char* mode);
/// Opens a file or a stream for appending, and refuses if it cannot.
std::shared_ptr<std::FILE> openToAppend(const std::filesystem::path& path);
void writeAndFlush(std::FILE* file, std::string_view bytes);
/// Refuses a file that could not be written.
void insistOnWritable(const std::filesystem::path& path);
/// Refuses with errno's cause. `action` is a verb.
[[noreturn]] void refuseWithErrno(const char* action);

/// Whether a real path is below a real folder, or with `wholeProject` anywhere in its repository or Godot project.
/// Hidden files and folders, and other projects, are never in reach.
bool isInReach(const std::filesystem::path& file, const std::filesystem::path& folder, bool wholeProject);


} // namespace waywright::formats
