#pragma once

#include <cstdint>
#include <string_view>

namespace waywright::detail {

/// CRC-32, as zlib and PNG compute it.
std::uint32_t checksumOf(std::string_view bytes);

} // namespace waywright::detail
