#include "image/codecs.h"

#include <waywright/formats/refusal.h>
#include <waywright/map/limits.h>

#include <png.h>

#include <bit>
#include <cassert>
#include <cstring>

namespace waywright::formats {
namespace {

/// Owns libpng's state for reading from memory, and turns its errors into refusals.
class PngReader {
public:
    explicit PngReader(std::string_view bytes) : rest_(bytes) {
        png_set_read_fn(png, &rest_, [](png_structp reader, png_bytep target, std::size_t size) {
            auto& rest = *static_cast<std::string_view*>(png_get_io_ptr(reader));
            if (size > rest.size())
                png_error(reader, "it is cut short");
            std::memcpy(target, rest.data(), size);
            rest.remove_prefix(size);
        });
        // The caller checks the size, with a clearer message. Ancillary chunks are not needed.
        png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
        png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
    }

    PngReader(const PngReader&) = delete;
    PngReader& operator=(const PngReader&) = delete;
    ~PngReader() { png_destroy_read_struct(&png, &info, nullptr); }

    png_structp png = png_create_read_struct(
        PNG_LIBPNG_VER_STRING, nullptr,
        [](png_structp, png_const_charp cause) { refuse({}, std::string("the PNG is damaged: ") + cause); },
        [](png_structp, png_const_charp) {});
    png_infop info = png_create_info_struct(png);

private:
    std::string_view rest_;
};

} // namespace

void decodePng(std::string_view bytes, const std::function<void(int, int)>& begin,
               const std::function<void(int, std::span<const Pixel>)>& take) {
    if (!bytes.starts_with("\x89PNG"))
        refuse({}, bytes.empty() ? "the file is empty" : "this is not a PNG file");
    const PngReader reader(bytes);
    png_read_info(reader.png, reader.info);
    const auto width = static_cast<int>(png_get_image_width(reader.png, reader.info));
    const auto height = static_cast<int>(png_get_image_height(reader.png, reader.info));
    begin(width, height);
    png_set_expand_16(reader.png);
    png_set_gray_to_rgb(reader.png);
    png_set_add_alpha(reader.png, 0xffff, PNG_FILLER_AFTER);
    if constexpr (std::endian::native == std::endian::little)
        png_set_swap(reader.png);
    const int passes = png_set_interlace_handling(reader.png);
    png_read_update_info(reader.png, reader.info);
    // Each pass of an interlaced image adds to every row, so all rows must be kept.
    std::vector<std::vector<Pixel>> rows(passes > 1 ? height : 1);
    for (int pass = 1; pass <= passes; ++pass)
        for (int y = 0; y < height; ++y) {
            std::vector<Pixel>& row = rows[y % rows.size()];
            row.resize(width);
            png_read_row(reader.png, reinterpret_cast<png_bytep>(row.data()), nullptr);
            if (pass == passes)
                take(y, row);
        }
}

std::string encodePng(int width, std::span<const std::uint8_t> pixels, std::span<const Color> palette) {
    assert(width > 0 && pixels.size() % width == 0 && palette.size() <= 256);
    std::vector<std::uint8_t> colors;
    for (const Color color : palette)
        colors.insert(colors.end(), {color.red, color.green, color.blue, color.alpha});
    png_image image{.version = PNG_IMAGE_VERSION,
                    .width = static_cast<png_uint_32>(width),
                    .height = static_cast<png_uint_32>(pixels.size() / width),
                    .format = PNG_FORMAT_RGBA_COLORMAP,
                    .colormap_entries = static_cast<png_uint_32>(palette.size())};
    std::string bytes(PNG_IMAGE_PNG_SIZE_MAX(image), 0);
    png_alloc_size_t size = bytes.size();
    if (png_image_write_to_memory(&image, bytes.data(), &size, 0, pixels.data(), 0, colors.data()) == 0)
        refuse({}, std::string("cannot make the PNG: ") + image.message);
    bytes.resize(size);
    return bytes;
}

} // namespace waywright::formats
