#include <waywright/map/color.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace waywright {
namespace {

constexpr Color groundColor = rgb(0xe9e6d8);
constexpr Color wallColor = rgb(0x434a56);
constexpr Color roadColor = rgb(0xb4b7bd);
constexpr Color waterColor = rgb(0x6aa5cf);
constexpr Color slopeColor = rgb(0xa58563);

Color colorByModes(const Terrain& terrain) {
    const auto allows = [&](std::string_view mode) {
        return std::ranges::find(terrain.costs, mode, &ModeCost::mode) != terrain.costs.end();
    };
    if (terrain.costs.empty())
        return wallColor;
    if (allows("swim") || allows("sail"))
        return waterColor;
    if (allows("climb"))
        return slopeColor;
    return allows("drive") || terrain.costs.front().cost < 1 ? roadColor : rgb(0xb3c294);
}

} // namespace

Color mix(Color from, Color to, double fraction) {
    const auto channel = [&](std::uint8_t a, std::uint8_t b) {
        return static_cast<std::uint8_t>(std::lround(a + (b - a) * fraction));
    };
    return {channel(from.red, to.red), channel(from.green, to.green), channel(from.blue, to.blue),
            channel(from.alpha, to.alpha)};
}

Color categoryColor(std::size_t index) {
    using namespace colors;
    constexpr std::array<Color, categoryCount> hues{blue, orange, green, purple, vermilion, sky, yellow};
    return hues[index % hues.size()];
}

std::optional<Color> parseColor(std::string_view text) {
    if (text.size() != 7 || text[0] != '#')
        return std::nullopt;
    std::uint32_t bits = 0;
    const char* end = text.data() + text.size();
    return std::from_chars(text.data() + 1, end, bits, 16).ptr == end ? std::optional(rgb(bits)) : std::nullopt;
}

std::string hexOf(Color color) {
    std::string text = "#";
    for (const unsigned level : {color.red, color.green, color.blue})
        text += {"0123456789abcdef"[level / 16], "0123456789abcdef"[level % 16]};
    return text;
}

Color terrainColor(const Terrain& terrain) {
    if (const auto own = parseColor(terrain.color))
        return *own;
    constexpr std::array<std::pair<std::string_view, Color>, 9> known{{
        {"ground", groundColor},
        {"wall", wallColor},
        {"footpath", rgb(0xdcc79f)},
        {"street", roadColor},
        {"highway", rgb(0x858b96)},
        {"shallow-water", rgb(0xa9d5e6)},
        {"deep-water", waterColor},
        {"water", waterColor},
        {"slope", slopeColor},
    }};
    for (const auto& [id, color] : known)
        if (id == terrain.id)
            return color;
    std::size_t hash = 0;
    for (const unsigned char letter : terrain.id)
        hash = hash * 31 + letter;
    // The tint distinguishes terrains that have the same modes.
    return mix(colorByModes(terrain), categoryColor(hash), 0.2);
}

} // namespace waywright
