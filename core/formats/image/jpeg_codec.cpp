#include "image/codecs.h"

#include <waywright/formats/refusal.h>

#include <libexif/exif-data.h>
#include <turbojpeg.h>

#include <memory>

namespace waywright::formats {
namespace {

/// Returns the Exif orientation, from 1 (upright) to 8.
int exifOrientation(const unsigned char* bytes, std::size_t size) {
    const std::unique_ptr<ExifData, decltype(&exif_data_unref)> exif(
        exif_data_new_from_data(bytes, static_cast<unsigned>(size)), exif_data_unref);
    const ExifEntry* const entry = exif ? exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
    return entry && entry->size >= 2 ? exif_get_short(entry->data, exif_data_get_byte_order(exif.get())) : 1;
}

} // namespace

void decodeJpeg(std::string_view bytes, const std::function<void(int, int)>& begin,
                const std::function<void(int, std::span<const Pixel>)>& take) {
    if (!bytes.starts_with("\xff\xd8"))
        refuse({}, bytes.empty() ? "the file is empty" : "this is not a JPEG file");
    const std::unique_ptr<void, decltype(&tjDestroy)> decoder(tjInitDecompress(), tjDestroy);
    const auto check = [&](bool succeeded) {
        if (!succeeded)
            refuse({}, std::string("cannot read the JPEG: ") + tjGetErrorStr2(decoder.get()));
    };
    const auto* const data = reinterpret_cast<const unsigned char*>(bytes.data());
    int width = 0;
    int height = 0;
    int unused = 0;
    check(tjDecompressHeader3(decoder.get(), data, bytes.size(), &width, &height, &unused, &unused) == 0);
    // The library accepts a stream that holds only tables.
    if (width <= 0 || height <= 0)
        refuse({}, "cannot read the JPEG: it ends before its image");
    const int orientation = exifOrientation(data, bytes.size());
    const bool isTurned = orientation >= 5 && orientation <= 8;
    const bool mirrorsX = orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8;
    const bool mirrorsY = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    begin(isTurned ? height : width, isTurned ? width : height);
    std::vector<unsigned char> colors(std::size_t{3} * width * height);
    check(tjDecompress2(decoder.get(), data, bytes.size(), colors.data(), width, 0, height, TJPF_RGB,
                        TJFLAG_STOPONWARNING | TJFLAG_LIMITSCANS) == 0);
    std::vector<Pixel> row(isTurned ? height : width, {0, 0, 0, 0xffff});
    for (int y = 0; y < (isTurned ? width : height); ++y) {
        for (int x = 0; x < std::ssize(row); ++x) {
            const int across = isTurned ? y : x;
            const int down = isTurned ? x : y;
            const std::size_t at = static_cast<std::size_t>(mirrorsY ? height - 1 - down : down) * width +
                                   (mirrorsX ? width - 1 - across : across);
            for (std::size_t channel = 0; channel < 3; ++channel)
                row[x][channel] = static_cast<std::uint16_t>(colors[3 * at + channel] * 257);
        }
        take(y, row);
    }
}

} // namespace waywright::formats
