#pragma once

#include <waywright/base/result.h>

#include <cstdio>
#include <filesystem>
#include <memory>

/// Resolves paths, and opens and checks the files that they lead to.
namespace waywright::formats {

/// Returns the absolute path with every symbolic link followed. The file need not exist.
std::filesystem::path realPath(const std::filesystem::path& path);
/// Whether two paths name one file, through symbolic or hard links. The file need not exist.
bool isSameFile(const std::filesystem::path& one, const std::filesystem::path& other);

/// Whether the path is a pipe, a device or one of the program's open files. These are appended to, never replaced.
bool isStream(const std::filesystem::path& path);
/// Opens a file as fopen() does, and returns null on failure.
std::shared_ptr<std::FILE> openFile(const std::filesystem::path& path, const char* mode);
/// Opens a file or a stream for appending, and refuses if it cannot.
std::shared_ptr<std::FILE> openToAppend(const std::filesystem::path& path);
void writeAndFlush(std::FILE* file, std::string_view bytes);
/// Fails with the reason if the file could not be written.
Result<> checkWritable(const std::filesystem::path& path);
/// Refuses with "cannot <action> it" and the cause in errno.
[[noreturn]] void refuseWithErrno(const char* action);

/// Whether `file` is below `folder` or, with `wholeProject`, anywhere in its repository or Godot project. Hidden files,
/// hidden folders and nested projects are out of scope. Both paths must come from realPath().
bool isInExportScope(const std::filesystem::path& file, const std::filesystem::path& folder, bool wholeProject);

} // namespace waywright::formats
