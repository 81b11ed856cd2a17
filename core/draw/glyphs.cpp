#include "glyphs.h"

namespace waywright::draw {
namespace {

/// Returns the glyph's polylines, in a square from about -1 to 1.
std::vector<std::vector<Vec2>> strokesOf(Glyph glyph) {
    switch (glyph) {
    case Glyph::Walk:
        return {{{-0.8, -0.8}, {-0.8, 0.8}}, {{0.8, -0.8}, {0.8, 0.8}}, {{-0.8, 0}, {0.8, 0}}};
    case Glyph::Door:
        return {{{-0.7, 0.9}, {-0.7, -0.5}, {-0.3, -1}, {0.3, -1}, {0.7, -0.5}, {0.7, 0.9}, {-0.7, 0.9}}};
    case Glyph::Stairs:
        return {{{-1, 0.8}, {-0.4, 0.8}, {-0.4, 0}, {0.3, 0}, {0.3, -0.8}, {1, -0.8}}};
    case Glyph::Teleport:
        return {{{0.4, -1.1}, {-0.6, 0.15}, {0.6, -0.15}, {-0.4, 1.1}}};
    case Glyph::Shore:
        return {{{-1, -0.2}, {-0.5, -0.6}, {0, -0.2}, {0.5, -0.6}, {1, -0.2}},
                {{-1, 0.6}, {-0.5, 0.2}, {0, 0.6}, {0.5, 0.2}, {1, 0.6}}};
    case Glyph::Lock:
        return {{{-0.7, -0.1}, {0.7, -0.1}, {0.7, 0.8}, {-0.7, 0.8}, {-0.7, -0.1}},
                {{-0.4, -0.1}, {-0.4, -0.7}, {0, -1}, {0.4, -0.7}, {0.4, -0.1}}};
    case Glyph::Cross:
        return {{{-0.7, -0.7}, {0.7, 0.7}}, {{-0.7, 0.7}, {0.7, -0.7}}};
    case Glyph::Flag:
        return {{{-0.55, 1}, {-0.55, -0.95}, {0.9, -0.35}, {-0.55, 0.25}}};
    case Glyph::Start:
        return {{{-0.5, -0.8}, {0.85, 0}, {-0.5, 0.8}, {-0.5, -0.8}}};
    case Glyph::Diamond:
        return {{{0, -1}, {0.9, 0}, {0, 1}, {-0.9, 0}, {0, -1}}};
    case Glyph::Swap:
        return {{{-0.9, -0.3}, {0.9, -0.3}, {0.3, -0.9}}, {{0.9, 0.3}, {-0.9, 0.3}, {-0.3, 0.9}}};
    }
    return {};
}

} // namespace

void GlyphPen::badge(Vec2 at, Glyph glyph, Color plate, double radius) const {
    dot(at, plate, radius);
    for (std::vector<Vec2>& stroke : strokesOf(glyph)) {
        for (Vec2& point : stroke)
            point = at + point * (0.52 * radius * pixel);
        layer.items.emplace_back(Polyline{{colors::white, radius < 8 ? 1 : 1.5}, std::move(stroke)});
    }
}

void GlyphPen::arrowhead(Vec2 tip, Vec2 direction, Color color, double size) const {
    const Vec2 back = normalized(direction) * (size * pixel);
    const Vec2 side = perpendicular(back) * 0.5;
    layer.items.emplace_back(Area{color, {colors::white}, {tip, tip - back + side, tip - back - side}});
}

void GlyphPen::dot(Vec2 at, Color fill, double radius) const {
    layer.items.emplace_back(Discs{fill, {colors::white}, radius * pixel, {at}});
}

} // namespace waywright::draw
