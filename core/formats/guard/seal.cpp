#include "guard/provenance.h"

#include <zlib.h>

#include <array>
#include <cstdint>
#include <cstdio>

namespace waywright::formats {
namespace {

constexpr std::string_view sealOpening = "Waywright output: ";
constexpr std::size_t sealDigits = 8;

uLong extendCrc(uLong crc, std::string_view bytes) {
    return bytes.empty() ? crc : crc32_z(crc, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

std::string bigEndian32(std::uint64_t number) {
    return {static_cast<char>(number >> 24U), static_cast<char>(number >> 16U), static_cast<char>(number >> 8U),
            static_cast<char>(number)};
}

bool isPngData(std::string_view bytes) {
    return bytes.starts_with("\x89PNG");
}

/// Returns the checksum of a file without the seal's digits, which start at `digits`. In a PNG it also skips the
/// chunk's own CRC, which follows them.
std::string checksumAround(std::string_view bytes, std::size_t digits) {
    const std::size_t after = digits + sealDigits + (isPngData(bytes) ? 4 : 0);
    return checksumOf(bytes.substr(0, digits), bytes.substr(std::min(after, bytes.size())));
}

/// Where a format can hold a seal, and the syntax that surrounds it.
struct SealSlot {
    std::size_t offset = 0;
    std::string before;
    std::string after;
};

std::optional<SealSlot> slotForSeal(std::string_view bytes, std::size_t length) {
    using namespace std::string_literals;
    constexpr std::size_t lastChunk = 12;
    if (isPngData(bytes)) {
        const std::string keyword = "Software\0"s;
        return SealSlot{bytes.size() - lastChunk, bigEndian32(keyword.size() + length) + "tEXt" + keyword, "crc."};
    }
    if (bytes.starts_with("<?xml"))
        return SealSlot{bytes.find("?>") + 2, "\n<!-- ", " -->"};
    if (bytes.starts_with("[gd_scene"))
        return SealSlot{bytes.find('\n'), "\n; ", ""};
    if (bytes.starts_with("# "))
        return SealSlot{bytes.find('\n'), "\n# ", ""};
    if (bytes.starts_with('{') && bytes.ends_with("\n}\n"))
        return SealSlot{bytes.size() - 3, ",\n  \"generator\": \"", "\""};
    if (bytes.starts_with('{') && bytes.ends_with("}\n"))
        return SealSlot{bytes.size() - 2, R"(, "generator": ")", "\""};
    return std::nullopt;
}

} // namespace

std::string checksumOf(std::string_view bytes, std::string_view moreBytes) {
    uLong crc = 0;
    for (std::string_view rest : {bytes, moreBytes})
        while (!rest.empty()) {
            const std::string_view run = rest.substr(0, rest.find('\r'));
            crc = extendCrc(crc, run);
            rest.remove_prefix(std::min(run.size() + 1, rest.size()));
        }
    std::array<char, 17> digits{};
    std::snprintf(digits.data(), digits.size(), "%08lx", crc);
    return digits.data();
}

bool addSeal(std::string& bytes, std::string_view kind) {
    const std::string text = std::string(sealOpening).append(kind) + ", " + std::string(sealDigits, '0');
    const auto slot = slotForSeal(bytes, text.size());
    if (!slot || slot->offset > bytes.size())
        return false;
    bytes.insert(slot->offset, slot->before + text + slot->after);
    const std::size_t end = slot->offset + slot->before.size() + text.size();
    bytes.replace(end - sealDigits, sealDigits, checksumAround(bytes, end - sealDigits));
    if (const std::size_t chunk = slot->offset + 4; isPngData(bytes))
        bytes.replace(end, 4, bigEndian32(extendCrc(0, std::string_view(bytes).substr(chunk, end - chunk))));
    return true;
}

std::optional<Seal> findSeal(std::string_view bytes) {
    // A name in the map may contain the same words, so the search starts from the end that the seal is near.
    const bool isAtEnd = isPngData(bytes) || bytes.starts_with('{');
    const std::size_t opening = isAtEnd ? bytes.rfind(sealOpening) : bytes.find(sealOpening);
    const std::size_t comma = bytes.find(", ", opening);
    if (comma == std::string_view::npos)
        return std::nullopt;
    const std::size_t kind = opening + sealOpening.size();
    return Seal{std::string(bytes.substr(kind, comma - kind)),
                bytes.substr(comma + 2, sealDigits) == checksumAround(bytes, comma + 2)};
}

} // namespace waywright::formats
