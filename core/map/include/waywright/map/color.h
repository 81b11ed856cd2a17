#pragma once

#include <waywright/map/terrain.h>

#include <optional>
#include <string>

namespace waywright {

/// An sRGB colour whose alpha is not premultiplied. The default is fully transparent.
struct Color {
    std::uint8_t red = 0;
    std::uint8_t green = 0;
    std::uint8_t blue = 0;
    std::uint8_t alpha = 0;

    constexpr Color withOpacity(double opacity) const {
        return {red, green, blue, static_cast<std::uint8_t>(alpha * opacity)};
    }
    bool operator==(const Color&) const = default;
};

/// An opaque colour from 0xRRGGBB.
constexpr Color rgb(std::uint32_t bits) {
    return {static_cast<std::uint8_t>(bits >> 16U), static_cast<std::uint8_t>(bits >> 8U),
            static_cast<std::uint8_t>(bits), 255};
}

/// The hues are the Okabe-Ito palette, which stays distinct under the common kinds of colour blindness.
namespace colors {
inline constexpr Color orange = rgb(0xe69f00);
inline constexpr Color sky = rgb(0x56b4e9);
inline constexpr Color green = rgb(0x009e73);
inline constexpr Color yellow = rgb(0xf0e442);
inline constexpr Color blue = rgb(0x0072b2);
inline constexpr Color vermilion = rgb(0xd55e00);
inline constexpr Color purple = rgb(0xcc79a7);
inline constexpr Color ink = rgb(0x1b1f26);
inline constexpr Color grey = rgb(0x7a818c);
inline constexpr Color white = rgb(0xffffff);
} // namespace colors

Color mix(Color from, Color to, double fraction);
/// Returns a distinct hue for each index. The hues repeat after `categoryCount`.
Color categoryColor(std::size_t index);
inline constexpr std::size_t categoryCount = 7;
/// Returns the terrain's own colour if it has one, and otherwise a default for its id or movement modes.
Color terrainColor(const Terrain& terrain);

/// Parses "#rrggbb". Any other text gives nothing.
std::optional<Color> parseColor(std::string_view text);
/// Formats a colour as "#rrggbb", without its alpha.
std::string hexOf(Color color);

} // namespace waywright
