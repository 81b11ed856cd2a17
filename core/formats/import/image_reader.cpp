#include "png/png_codec.h"
#include "import/reading.h"
#include "png/png_map.h"

#include <waywright/base/text.h>
#include <waywright/formats/files.h>
#include <waywright/formats/refusal.h>
#include <waywright/map/limits.h>
#include <waywright/map/structure.h>

namespace waywright::formats {
namespace {

/// A colour as 0xRRGGBB, or this.
constexpr std::uint32_t transparent = 1U << 24U;
constexpr std::size_t mostColors = 256;
constexpr std::int64_t mostPixels = std::int64_t{1} << 28U;

std::uint32_t codeOf(const Pixel& pixel) {
    return pixel[3] < 0x8000 ? transparent : (pixel[0] & 0xff00U) << 8U | (pixel[1] & 0xff00U) | pixel[2] >> 8U;
}

/// The nearest colour with four levels of red, green and blue.
std::uint32_t coarse(std::uint32_t code) {
    std::uint32_t rounded = code & transparent;
    for (unsigned shift = 0; shift < 24; shift += 8)
        rounded |= ((code >> shift & 255U) + 42) / 85 * 85 << shift;
    return rounded;
}

double brightnessOf(double red, double green, double blue) {
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

class ImageReader {
public:
    ImageReader(const Source& source, Reading& reading)
        : source_(source), reading_(reading), bytes_(insist(readBinaryFile(source.file))),
          isJpeg_(extensionOf(source.file) != ".png") {}

    void read() {
        if (source_.cellPixels && !(*source_.cellPixels >= 1 && *source_.cellPixels <= limits::gridSide))
            refuse({}, "a cell must be from 1 pixel to the limit of " + std::to_string(limits::gridSide));
        if (source_.height)
            return readBrightness();
        readColors();
        reading_.grid = SourceGrid{{side_, side_}};
        if (const auto picture = reading_.findPicture(source_.file))
            reading_.addSprite({*picture, {}, Affine::scaling(1 / side_, 1 / side_)});
    }

private:
    void decode(const std::function<void(int, std::span<const Pixel>)>& take) {
        const auto begin = [&](int width, int height) {
            // A photo or a scan has far more pixels than its map needs cells.
            constexpr double usualCells = 256;
            side_ = source_.cellPixels.value_or(isJpeg_ ? std::ceil(std::max(width, height) / usualCells) : 1);
            size_ = {cellOf(std::max(width, 1) - 1) + 1, cellOf(std::max(height, 1) - 1) + 1};
            if (std::int64_t{width} * height > mostPixels || std::max(width, height) > 0xffff)
                refuse({},
                       "the image is past the limit of " + std::to_string(mostPixels) + " pixels, or 65,535 a side");
            if (const Result<> fits = checkGridSize(size_.x, size_.y); !fits)
                refuse({}, fits.error().cause + "; have more pixels make a cell (--cell-pixels)");
            rows_ = height;
            reading_.cellPixels = side_;
            reading_.rooms = {{0, {{}, {static_cast<double>(size_.x), static_cast<double>(size_.y)}}}};
        };
        (isJpeg_ ? decodeJpeg : decodePng)(bytes_, begin, take);
    }

    int cellOf(std::size_t pixel) const { return static_cast<int>(static_cast<double>(pixel) / side_); }

    void readBrightness() {
        decode([&](int y, std::span<const Pixel> row) {
            if (y == 0)
                reading_.brightness = {size_.x, size_.y};
            // Heights are smooth, so the pixel nearest to a cell's centre will do.
            const auto middle = [&](int cell, int pixels) {
                return std::min(static_cast<int>(std::ceil(cell * side_) + (side_ - 1) / 2), pixels - 1);
            };
            for (int x = 0; x < size_.x && y == middle(cellOf(y), rows_); ++x) {
                const Pixel& pixel = row[middle(x, static_cast<int>(row.size()))];
                reading_.brightness.set({x, cellOf(y)},
                                        static_cast<float>(brightnessOf(pixel[0], pixel[1], pixel[2]) / 0xffff));
            }
        });
    }

    /// Counts the pixels of each colour, which is made coarse if there are too many.
    std::map<std::uint32_t, std::size_t> countColors() {
        std::map<std::uint32_t, std::size_t> counts;
        isCoarse_ = isJpeg_;
        decode([&](int, std::span<const Pixel> row) {
            for (std::size_t x = 0, end = 0; x < row.size(); x = end) {
                while (end < row.size() && row[end] == row[x])
                    ++end;
                counts[isCoarse_ ? coarse(codeOf(row[x])) : codeOf(row[x])] += end - x;
                if (counts.size() > mostColors) {
                    isCoarse_ = true;
                    for (const auto& [code, count] : std::exchange(counts, {}))
                        counts[coarse(code)] += count;
                }
            }
        });
        if (isCoarse_ && !isJpeg_)
            reading_.warnings.emplace_back(
                "the picture has more than 256 colours, so each was taken for the nearest of 64");
        return counts;
    }

    Outcome outcomeOf(Color color, std::span<const Color> palette) const {
        if (const auto same = std::ranges::find(palette, color); same != palette.end() && !isCoarse_)
            return {reading_.terrains[same - palette.begin()].id, Basis::Stated, "it is that terrain's colour"};
        if (color.blue > color.red + 60 && color.blue > color.green &&
            !(isCoarse_ && color.red == color.green && color.blue < color.red + 100))
            return {"deep-water", Basis::Guess, "the only sign is that it is blue"};
        const double brightness = brightnessOf(color.red, color.green, color.blue);
        if (brightness < 100)
            return {"wall", Basis::Guess, "the only sign is that it is dark"};
        return {"ground", Basis::Guess, "the only sign is that it is light"};
    }

    /// Round a drawn floor transparency is the outside, but among drawn walls it is the floor.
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

    using Tally = std::vector<std::pair<std::uint32_t, double>>;

    /// The commonest colour, or that of a wall that runs through the cell. A line of one pixel has at least half a
    /// side's worth in one of any two cells that it passes, so it stays closed.
    std::uint32_t colorOf(const Tally& tally) const {
        if (tally.size() == 1)
            return tally.front().first;
        const auto isWall = [&](const auto& entry) {
            return entry.first != transparent && outcomes_.at(entry.first).becomes == "wall";
        };
        double walls = 0;
        for (const auto& entry : tally)
            walls += isWall(entry) ? entry.second : 0;
        const auto weight = [&](const auto& entry) {
            return std::pair(walls >= side_ / 2 && isWall(entry), entry.second);
        };
        return std::ranges::max_element(tally, {}, weight)->first;
    }

    void readColors() {
        const std::map<std::uint32_t, std::size_t> counts = countColors();
        const std::vector<Color> palette = paletteOf(reading_.terrains);
        for (const auto& [code, count] : counts)
            outcomes_[code] = code == transparent ? outcomeOfTransparency(counts) : outcomeOf(rgb(code), palette);
        Patch& patch =
            reading_.addPatch(reading_.layerNamed("colours", SourceLayer::Kind::Cells), size_.x, size_.y, {});
        std::unordered_map<std::uint32_t, ValueRef> values;
        std::vector<Tally> tallies(size_.x);
        decode([&](int y, std::span<const Pixel> row) {
            for (std::size_t x = 0; x < row.size(); ++x) {
                const std::uint32_t code = isCoarse_ ? coarse(codeOf(row[x])) : codeOf(row[x]);
                Tally& tally = tallies[cellOf(x)];
                const auto found = std::ranges::find(tally, code, &Tally::value_type::first);
                ++(found == tally.end() ? tally.emplace_back(code, 0) : *found).second;
            }
            for (int x = 0; x < size_.x && (y + 1 == rows_ || cellOf(y + 1) > cellOf(y)); ++x) {
                const std::uint32_t code = colorOf(tallies[x]);
                const auto [found, isNew] = values.try_emplace(code);
                if (isNew) {
                    const std::string hex = code == transparent ? "" : hexOf(rgb(code));
                    found->second = reading_.valueFor(patch.layer, {hex.empty() ? "transparent" : hex, {}, hex},
                                                      {.verdict = {outcomes_.at(code)}});
                }
                reading_.use(found->second, centreOf({x, cellOf(y)}, 1));
                patch.values.push_back(found->second.value);
                tallies[x].clear();
            }
        });
    }

    const Source& source_;
    Reading& reading_;
    std::string bytes_;
    bool isJpeg_;
    bool isCoarse_ = false;
    double side_ = 1; ///< Of a cell, in pixels.
    Cell size_;
    int rows_ = 0; ///< Of pixels.
    std::unordered_map<std::uint32_t, Outcome> outcomes_;
};

} // namespace

void readImage(const Source& source, Reading& reading) {
    ImageReader(source, reading).read();
}

} // namespace waywright::formats
