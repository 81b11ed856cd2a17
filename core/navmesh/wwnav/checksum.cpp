#include <waywright/navmesh/checksum.h>

#include <array>

namespace waywright::detail {
namespace {

/// Row n holds what a byte adds to the sum once n more have followed it, so eight can be taken at once.
constexpr auto remainders = [] {
    std::array<std::array<std::uint32_t, 256>, 8> rows{};
    for (std::uint32_t byte = 0; byte < 256; ++byte) {
        std::uint32_t sum = byte;
        for (auto& row : rows) {
            for (int bit = 0; bit < 8; ++bit)
                sum = (sum >> 1U) ^ ((sum & 1U) != 0 ? 0xedb88320U : 0U);
            row[byte] = sum;
        }
    }
    return rows;
}();

} // namespace

std::uint32_t checksumOf(std::string_view bytes) {
    std::uint32_t sum = ~0U;
    for (; bytes.size() >= 8; bytes.remove_prefix(8)) {
        const auto share = [&](unsigned index, std::uint32_t carried = 0) {
            return remainders[7 - index][static_cast<std::uint8_t>(bytes[index] ^ carried)];
        };
        sum = share(0, sum) ^ share(1, sum >> 8U) ^ share(2, sum >> 16U) ^ share(3, sum >> 24U) ^
              (share(4) ^ share(5) ^ share(6) ^ share(7));
    }
    for (const char byte : bytes)
        sum = (sum >> 8U) ^ remainders[0][static_cast<std::uint8_t>(byte ^ sum)];
    return ~sum;
}

} // namespace waywright::detail
