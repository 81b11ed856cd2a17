#pragma once

#include <waywright/base/result.h>

#include <filesystem>
#include <string_view>

namespace waywright {

/// Reads a file as UTF-8 with "\n" line ends. It may be UTF-8, UTF-16 or Windows-1252, with any line ends.
/// A file with nothing but white space is an error.
Result<std::string> readTextFile(const std::filesystem::path& path);

/// A file's bytes as they are.
Result<std::string> readBinaryFile(const std::filesystem::path& path);

/// Replaces a file in one step, so that a failure leaves the old one whole. Keeps its permissions, refuses one that is
/// read-only, and writes through symbolic links. This is the step beneath WriteGuard, which is what programs call.
Result<> writeFileAtomically(const std::filesystem::path& path, std::string_view bytes);

/// In lower case, with its dot.
std::string extensionOf(const std::filesystem::path& path);

} // namespace waywright
