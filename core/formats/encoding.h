#pragma once

#include <string>
#include <string_view>

namespace waywright::formats {

/// A file's bytes as UTF-8 with "\n" line ends. Refuses bytes that are not text.
std::string decodeText(std::string_view bytes);

} // namespace waywright::formats
