#pragma once

#include <waywright/map/color.h>

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <string>

namespace waywright::formats {

/// Red, green, blue and alpha, each to 65,535, as the file has them, without regard to gamma.
using Pixel = std::array<std::uint16_t, 4>;

/// Calls `begin(width, height)`, which may refuse, before anything is unpacked, then `take(y, row)` from the top down.
void decodePng(std::string_view bytes, const std::function<void(int, int)>& begin,
               const std::function<void(int, std::span<const Pixel>)>& take);

/// Decodes a JPEG as decodePng() does a PNG, and turns it upright as its Exif orientation says.
void decodeJpeg(std::string_view bytes, const std::function<void(int, int)>& begin,
                const std::function<void(int, std::span<const Pixel>)>& take);

/// `pixels` are positions in the palette, row by row.
std::string encodePng(int width, std::span<const std::uint8_t> pixels, std::span<const Color> palette);

} // namespace waywright::formats
