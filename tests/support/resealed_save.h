#pragma once

#include <waywright/base/bytes.h>
#include <waywright/navmesh/checksum.h>
#include <waywright/runtime/saved_game.h>

namespace waywright {

/// A saved game with the checksum and the size that suit its payload, so that damage reaches the code behind them.
inline std::string resealed(std::string_view save) {
    constexpr std::size_t signatureAndVersion = 12;
    constexpr std::size_t headerSize = 24;
    if (save.size() < headerSize)
        return std::string(save);
    const std::string_view payload = save.substr(headerSize);
    detail::ByteWriter out;
    out.raw(save.substr(0, signatureAndVersion));
    out.word(detail::checksumOf(payload));
    out.word(std::uint64_t{payload.size()});
    out.raw(payload);
    return out.bytes();
}

} // namespace waywright
