#pragma once

#include <waywright/base/result.h>

#include <filesystem>
#include <string_view>

namespace waywright {

/// Reads a text file, and gives it "\n" line ends. A byte order mark selects UTF-16 or UTF-32, which is converted to
/// UTF-8. Any other file is taken to be UTF-8 and is not validated, so that stray bytes in a comment do no harm: the
/// reader of each format checks the parts that it uses. A file of only white space is an error.
Result<std::string> readTextFile(const std::filesystem::path& path);

Result<std::string> readBinaryFile(const std::filesystem::path& path);

/// Replaces a file atomically, so that a failure leaves the old one whole. It keeps the file's permissions, refuses a
/// read-only file, and follows symbolic links. Programs call WriteGuard, which calls this.
Result<> writeFileAtomically(const std::filesystem::path& path, std::string_view bytes);

/// Returns the extension in lower case, with its dot.
std::string extensionOf(const std::filesystem::path& path);

} // namespace waywright
