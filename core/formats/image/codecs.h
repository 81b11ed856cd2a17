#pragma once

#include <waywright/map/color.h>

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <string>

namespace waywright::formats {

/// Red, green, blue and alpha, each from 0 to 65,535, without gamma correction.
using Pixel = std::array<std::uint16_t, 4>;

/// Decodes a PNG. It calls `begin(width, height)`, which may refuse the size, before it unpacks anything, and then
/// `take(y, row)` for each row from the top.
void decodePng(std::string_view bytes, const std::function<void(int, int)>& begin,
               const std::function<void(int, std::span<const Pixel>)>& take);

/// Decodes a JPEG as decodePng() does a PNG, and turns it upright as its Exif orientation says.
void decodeJpeg(std::string_view bytes, const std::function<void(int, int)>& begin,
                const std::function<void(int, std::span<const Pixel>)>& take);

/// Returns a colour for each terrain. Equal colours are made to differ slightly, so that an image can be read back.
std::vector<Color> paletteOf(std::span<const Terrain> terrains);

/// Encodes a paletted PNG. `pixels` are indices into the palette, row by row.
std::string encodePng(int width, std::span<const std::uint8_t> pixels, std::span<const Color> palette);

} // namespace waywright::formats
