#pragma once

#include "png/png_codec.h"

namespace waywright::formats {

/// As decodePng(). The picture is turned upright, as its Exif orientation says.
void decodeJpeg(std::string_view bytes, const std::function<void(int, int)>& begin,
                const std::function<void(int, std::span<const Pixel>)>& take);

} // namespace waywright::formats
