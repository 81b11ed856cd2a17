#include "tiled/tiled_file.h"

#include <waywright/formats/text_tools.h>

#include <glib.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <charconv>
#include <cstring>

namespace waywright::formats {
namespace {

constexpr std::string_view blanks = " \t\n\r";

std::optional<std::string> fromBase64(std::string_view text) {
    // GLib skips characters that are not base64 without an error, and drops a last group that has no padding.
    std::string bytes = std::string(text).append("==");
    const std::size_t end = std::strspn(bytes.c_str(), G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "+/ \t\n\r");
    if (bytes.find_first_not_of("= \t\n\r", end) != std::string::npos)
        return std::nullopt;
    gsize size = 0;
    g_base64_decode_inplace(bytes.data(), &size);
    bytes.resize(size);
    return bytes;
}

/// Unpacks zlib or gzip data, up to `maxBytes`. Returns nothing if the data is damaged.
std::optional<std::string> inflated(std::string& packed, std::size_t maxBytes) {
    std::string bytes(maxBytes, 0);
    z_stream stream{.next_in = reinterpret_cast<Bytef*>(packed.data()),
                    .avail_in = static_cast<uInt>(packed.size()),
                    .next_out = reinterpret_cast<Bytef*>(bytes.data()),
                    .avail_out = static_cast<uInt>(maxBytes)};
    constexpr int zlibOrGzip = MAX_WBITS + 32;
    const bool isValid = inflateInit2(&stream, zlibOrGzip) == Z_OK &&
                         (inflate(&stream, Z_FINISH) == Z_STREAM_END || stream.avail_out == 0);
    bytes.resize(stream.total_out);
    inflateEnd(&stream);
    return isValid ? std::optional(std::move(bytes)) : std::nullopt;
}

std::optional<std::string> fromZstd(const std::string& packed, std::size_t maxBytes) {
    std::string bytes(maxBytes, 0);
    const std::size_t size = ZSTD_decompress(bytes.data(), maxBytes, packed.data(), packed.size());
    if (ZSTD_isError(size) == 0)
        bytes.resize(size);
    else if (ZSTD_getErrorCode(size) != ZSTD_error_dstSize_tooSmall)
        return std::nullopt;
    return bytes;
}

std::vector<std::uint32_t> decodeBinary(const TiledNode& place, std::string_view text, const std::string& compression,
                                        std::size_t count) {
    auto bytes = fromBase64(text);
    if (!bytes)
        place.refuse("its data is not valid base64");
    const std::size_t maxBytes = 4 * (count + 1);
    if (compression == "zlib" || compression == "gzip")
        bytes = inflated(*bytes, maxBytes);
    else if (compression == "zstd")
        bytes = fromZstd(*bytes, maxBytes);
    else if (!compression.empty())
        place.refuse("the compression " + excerpt(compression) + " is unknown");
    if (!bytes)
        place.refuse("its " + compression + " data is damaged");
    std::vector<std::uint32_t> tiles(bytes->size() / 4);
    for (std::size_t index = 0; index < 4 * tiles.size(); ++index)
        tiles[index / 4] |= std::uint32_t{static_cast<unsigned char>((*bytes)[index])} << index % 4 * 8;
    return tiles;
}

std::vector<std::uint32_t> decodeCsv(const TiledNode& place, std::string_view text) {
    std::vector<std::uint32_t> tiles;
    for (std::string_view rest = trimmed(text, blanks); !rest.empty();) {
        const std::size_t comma = std::min(rest.find(','), rest.size());
        const std::string_view field = trimmed(rest.substr(0, comma), blanks);
        const auto [end, failure] = std::from_chars(field.data(), field.data() + field.size(), tiles.emplace_back());
        if (failure != std::errc{} || end != field.data() + field.size())
            place.refuse("tile " + std::to_string(tiles.size()) + " must be a tile id, but is " + excerpt(field));
        rest.remove_prefix(std::min(comma + 1, rest.size()));
    }
    return tiles;
}

std::vector<std::uint32_t> decodeXml(const TiledNode& data, const TiledNode& holder, std::size_t count) {
    const std::string encoding = data.text("encoding");
    if (encoding == "base64")
        return decodeBinary(holder, holder.xml().text().get(), data.text("compression"), count);
    if (encoding == "csv")
        return decodeCsv(holder, holder.xml().text().get());
    if (!encoding.empty())
        holder.refuse("the encoding " + excerpt(encoding) + " is unknown");
    std::vector<std::uint32_t> tiles;
    for (const pugi::xml_node tile : holder.xml().children("tile"))
        tiles.push_back(static_cast<std::uint32_t>(TiledNode(holder.file(), tile).wholeNumber("gid")));
    return tiles;
}

} // namespace

std::vector<TiledNode> chunksOf(const TiledNode& layer) {
    return layer.children("chunk", "chunks", "data");
}

std::span<const std::uint32_t> decodeTiles(const TiledNode& layer, const TiledNode& chunk, std::size_t count,
                                           std::vector<std::uint32_t>& storage) {
    const TiledNode data = layer.child("data");
    const TiledNode& holder = chunk ? chunk : data && !layer.json() ? data : layer;
    const std::optional<JsonValue> listed = holder.json() ? holder.json()->find("data") : std::nullopt;
    const bool isList = listed && !listed->is(JsonType::String);
    if (!isList)
        storage = listed ? decodeBinary(layer, listed->string(), layer.text("compression"), count)
                         : decodeXml(data, holder, count);
    const std::span<const std::uint32_t> tiles = isList ? listed->tiles() : storage;
    const TiledNode& place = layer.json() ? layer : holder;
    if (tiles.size() > count)
        place.refuse("its data goes past the limit of " + std::to_string(count) + " tiles that its size sets");
    if (tiles.size() < count)
        place.refuse("it has " + std::to_string(tiles.size()) + " tiles, but its size needs " + std::to_string(count));
    return tiles;
}

} // namespace waywright::formats
