#include "image/codecs.h"
#include "import/parsed_source.h"
#include "registry.h"

#include <waywright/base/text.h>
#include <waywright/formats/files.h>
#include <waywright/formats/refusal.h>
#include <waywright/map/limits.h>
#include <waywright/map/structure.h>

namespace waywright::formats {
namespace {

/// Colours are coded as 0xRRGGBB, and all transparent pixels as this value.
constexpr std::uint32_t transparent = 1U << 24U;
constexpr std::size_t maxColors = 256;
constexpr std::int64_t maxPixels = std::int64_t{1} << 28U;

std::uint32_t codeOf(const Pixel& pixel) {
    return pixel[3] < 0x8000 ? transparent : (pixel[0] & 0xff00U) << 8U | (pixel[1] & 0xff00U) | pixel[2] >> 8U;
}

/// Quantises a colour to four levels each of red, green and blue.
std::uint32_t quantised(std::uint32_t code) {
    std::uint32_t rounded = code & transparent;
    for (unsigned shift = 0; shift < 24; shift += 8)
        rounded |= ((code >> shift & 255U) + 42) / 85 * 85 << shift;
    return rounded;
}

double brightnessOf(double red, double green, double blue) {
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/// Reads a PNG or JPEG as one layer of colours, or as a height map.
class ImageReader {
public:
    ImageReader(const Source& source, ParsedSource& parsed)
        : source_(source), parsed_(parsed), bytes_(orThrow(readBinaryFile(source.file))),
          isJpeg_(extensionOf(source.file) != ".png") {}

    void read() {
        if (source_.cellPixels && !(*source_.cellPixels >= 1 && *source_.cellPixels <= limits::gridSide))
            refuse({}, "a cell must be from 1 pixel to the limit of " + std::to_string(limits::gridSide));
        if (source_.height)
            return readBrightness();
        readColors();
        parsed_.grid = SourceGrid{{side_, side_}};
        if (const auto picture = parsed_.findPicture(source_.file))
            parsed_.addSprite({*picture, {}, Affine::scaling(1 / side_, 1 / side_)});
    }

private:
    void decode(const std::function<void(int, std::span<const Pixel>)>& take) {
        const auto begin = [&](int width, int height) {
            // A photo or a scan has far more pixels than its map needs cells.
            constexpr double defaultCellsPerSide = 256;
            side_ = source_.cellPixels.value_or(isJpeg_ ? std::ceil(std::max(width, height) / defaultCellsPerSide) : 1);
            size_ = {cellOf(std::max(width, 1) - 1) + 1, cellOf(std::max(height, 1) - 1) + 1};
            if (std::int64_t{width} * height > maxPixels || std::max(width, height) > 0xffff)
                refuse({}, "the image is past the limit of " + std::to_string(maxPixels) + " pixels, or 65,535 a side");
            if (const Result<> fits = checkGridSize(size_.x, size_.y); !fits)
                refuse({}, fits.error().cause + "; have more pixels make a cell (--cell-pixels)");
            rows_ = height;
            parsed_.cellPixels = side_;
            parsed_.rooms = {{0, {{}, {static_cast<double>(size_.x), static_cast<double>(size_.y)}}}};
        };
        (isJpeg_ ? decodeJpeg : decodePng)(bytes_, begin, take);
    }

    int cellOf(std::size_t pixel) const { return static_cast<int>(static_cast<double>(pixel) / side_); }

    void readBrightness() {
        decode([&](int y, std::span<const Pixel> row) {
            if (y == 0)
                parsed_.brightness = {size_.x, size_.y};
            // Heights are smooth, so the pixel nearest to a cell's centre will do.
            const auto middle = [&](int cell, int pixels) {
                return std::min(static_cast<int>(std::ceil(cell * side_) + (side_ - 1) / 2), pixels - 1);
            };
            for (int x = 0; x < size_.x && y == middle(cellOf(y), rows_); ++x) {
                const Pixel& pixel = row[middle(x, static_cast<int>(row.size()))];
                parsed_.brightness.set({x, cellOf(y)},
                                       static_cast<float>(brightnessOf(pixel[0], pixel[1], pixel[2]) / 0xffff));
            }
        });
    }

    /// Counts the pixels of each colour. Colours are quantised in a JPEG, or if there are too many.
    std::map<std::uint32_t, std::size_t> countColors() {
        std::map<std::uint32_t, std::size_t> counts;
        isQuantised_ = isJpeg_;
        decode([&](int, std::span<const Pixel> row) {
            for (std::size_t x = 0, end = 0; x < row.size(); x = end) {
                while (end < row.size() && row[end] == row[x])
                    ++end;
                counts[isQuantised_ ? quantised(codeOf(row[x])) : codeOf(row[x])] += end - x;
                if (counts.size() > maxColors) {
                    isQuantised_ = true;
                    for (const auto& [code, count] : std::exchange(counts, {}))
                        counts[quantised(code)] += count;
                }
            }
        });
        if (isQuantised_ && !isJpeg_)
            parsed_.warnings.emplace_back(
                "the picture has more than 256 colours, so each was taken for the nearest of 64");
        return counts;
    }

    Outcome outcomeOf(Color color, std::span<const Color> palette) const {
        if (const auto same = std::ranges::find(palette, color); same != palette.end() && !isQuantised_)
            return {parsed_.terrains[same - palette.begin()].id, Basis::Stated, "it is that terrain's colour"};
        if (color.blue > color.red + 60 && color.blue > color.green &&
            !(isQuantised_ && color.red == color.green && color.blue < color.red + 100))
            return {"deep-water", Basis::Guess, "the only sign is that it is blue"};
        const double brightness = brightnessOf(color.red, color.green, color.blue);
        if (brightness < 100)
            return {"wall", Basis::Guess, "the only sign is that it is dark"};
        return {"ground", Basis::Guess, "the only sign is that it is light"};
    }

    /// Transparency around a drawn floor is the outside, but between drawn walls it is the floor.
    Outcome outcomeOfTransparency(const std::map<std::uint32_t, std::size_t>& counts) const {
        std::size_t open = 0;
        std::size_t rest = 0;
        for (const auto& [code, count] : counts)
            if (code != transparent)
                (outcomes_.at(code).becomes == "wall" ? rest : open) += count;
        if (open > rest && open * 20 > counts.at(transparent))
            return {"wall", Basis::Guess, "it seems to lie outside a floor that is drawn"};
        return {"ground", Basis::Guess, "it seems to be the floor between walls that are drawn"};
    }

    using Histogram = std::vector<std::pair<std::uint32_t, double>>;

    /// Returns a cell's commonest colour, or that of a wall that crosses it. A line one pixel wide has at least half a
    /// side's worth of pixels in one of any two cells that it crosses, so it stays closed.
    std::uint32_t colorOf(const Histogram& histogram) const {
        if (histogram.size() == 1)
            return histogram.front().first;
        const auto isWall = [&](const auto& entry) {
            return entry.first != transparent && outcomes_.at(entry.first).becomes == "wall";
        };
        double walls = 0;
        for (const auto& entry : histogram)
            walls += isWall(entry) ? entry.second : 0;
        const auto weight = [&](const auto& entry) {
            return std::pair(walls >= side_ / 2 && isWall(entry), entry.second);
        };
        return std::ranges::max_element(histogram, {}, weight)->first;
    }

    void readColors() {
        const std::map<std::uint32_t, std::size_t> counts = countColors();
        const std::vector<Color> palette = paletteOf(parsed_.terrains);
        for (const auto& [code, count] : counts)
            outcomes_[code] = code == transparent ? outcomeOfTransparency(counts) : outcomeOf(rgb(code), palette);
        TilePatch& patch =
            parsed_.addPatch(parsed_.layerNamed("colours", SourceLayer::Kind::Cells), size_.x, size_.y, {});
        std::unordered_map<std::uint32_t, ValueRef> values;
        std::vector<Histogram> histograms(size_.x);
        decode([&](int y, std::span<const Pixel> row) {
            for (std::size_t x = 0; x < row.size(); ++x) {
                const std::uint32_t code = isQuantised_ ? quantised(codeOf(row[x])) : codeOf(row[x]);
                Histogram& histogram = histograms[cellOf(x)];
                const auto found = std::ranges::find(histogram, code, &Histogram::value_type::first);
                ++(found == histogram.end() ? histogram.emplace_back(code, 0) : *found).second;
            }
            for (int x = 0; x < size_.x && (y + 1 == rows_ || cellOf(y + 1) > cellOf(y)); ++x) {
                const std::uint32_t code = colorOf(histograms[x]);
                const auto [found, isNew] = values.try_emplace(code);
                if (isNew) {
                    const std::string hex = code == transparent ? "" : hexOf(rgb(code));
                    found->second = parsed_.valueFor(patch.layer, {hex.empty() ? "transparent" : hex, {}, hex},
                                                     {.classification = {outcomes_.at(code)}});
                }
                parsed_.use(found->second, centreOf({x, cellOf(y)}, 1));
                patch.values.push_back(found->second.value);
                histograms[x].clear();
            }
        });
    }

    const Source& source_;
    ParsedSource& parsed_;
    std::string bytes_;
    bool isJpeg_;
    bool isQuantised_ = false;
    double side_ = 1; ///< The side of a cell, in pixels.
    Cell size_;
    int rows_ = 0; ///< The image's height in pixels.
    std::unordered_map<std::uint32_t, Outcome> outcomes_;
};

} // namespace

void readImage(const Source& source, ParsedSource& parsed) {
    ImageReader(source, parsed).read();
}

} // namespace waywright::formats
