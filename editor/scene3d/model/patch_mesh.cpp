#include "scene3d/model/convex.h"
#include "scene3d/model/patch_heights.h"

namespace waywright::editor {
namespace {

constexpr Color earthColor = rgb(0x9a8468);
constexpr Color bankColor = rgb(0xa39478);
constexpr Color rockColor = rgb(0xa8927a);
constexpr Color stoneColor = rgb(0xc4bcae);
constexpr Color plasterColor = rgb(0xfff6e6);

bool isRaised(const Look& look) {
    return look.form == Form::Low || look.form == Form::Wall;
}

/// Returns the style of the ground under a tree, which is flat. Other styles are unchanged.
Look withoutTree(const Look& look) {
    return look.form == Form::Tree ? Look{} : look;
}

/// Returns the colour of a raised terrain's sides. Grey walls get paler sides, so that the lighting shows.
Color sideColorOf(const Look& look) {
    const auto [least, most] = std::minmax({look.color.red, look.color.green, look.color.blue});
    return look.form == Form::Wall && most - least < 32 ? mix(look.color, plasterColor, 0.86) : look.color;
}

Color shaded(Color color, double share) {
    return mix(color, rgb(0x1c2230), share);
}

class PatchMesher {
public:
    PatchMesher(const Relief& relief, const Patch& patch)
        : relief_(relief), surface_(relief.surface()), box_(patch.box(surface_)),
          detailed_(patch.texel(surface_) <= surface_.cellSize), slack_(surface_.cellSize * 1e-6),
          heights_(relief, patch), step_(heights_.step()) {
        const Box near = box_.grown(slack_);
        if (detailed_)
            for (const std::size_t shape : relief.shapesIn(near))
                addCover(surface_.shapes[shape].polygon, relief.lookOfShape(shape));
        for (const Polygon& hole : relief.holes())
            if (Box::around(hole).overlaps(near))
                addCover(hole, std::nullopt);
        addCuts(cornersOf(surface_.gridBounds()));
        addCuts(surface_.outline);
        if (!surface_.outline.empty())
            outline_ = convexPieces(surface_.outline);
    }

    Mesh build() && {
        for (int row = 0; box_.min.y + row * step_ < box_.max.y - slack_; ++row)
            for (int column = 0; box_.min.x + column * step_ < box_.max.x - slack_; ++column) {
                const Vec2 corner = box_.min + Vec2{column * step_, row * step_};
                layBlock(overlapOf({corner, corner + Vec2{step_, step_}}, box_));
            }
        if (detailed_)
            raiseCellSides();
        for (const Segment& cut : cuts_)
            raiseSides(cut, true);
        if (heights_.hasFaces())
            raiseCliffs();
        hangSkirts();
        if (surface_.kind == SurfaceKind::Floor || surface_.kind == SurfaceKind::Object)
            layUnderside();
        return std::move(mesh_);
    }

private:
    /// A convex piece of a shape, or of a hole if it has no style.
    struct Cover {
        Polygon polygon;
        Box bounds;
        std::optional<Look> look;
    };

    CellRange cellsIn(const Box& box) const {
        const Cell first = cellAt(box.grown(-slack_).min, surface_.cellSize);
        const Cell last = cellAt(box.grown(-slack_).max, surface_.cellSize);
        return {std::max(0, first.x), std::max(0, first.y), std::min(surface_.cells.width(), last.x + 1),
                std::min(surface_.cells.height(), last.y + 1)};
    }

    std::optional<Look> lookAt(Vec2 point) const {
        const auto look = relief_.lookAt(point);
        return look ? std::optional(detailed_ ? withoutTree(*look) : Look{}) : std::nullopt;
    }

    void addCuts(const Polygon& polygon) {
        for (std::size_t index = 0; index < polygon.size(); ++index)
            if (const Segment edge = edgeOf(polygon, index); edge.a != edge.b)
                if (const auto part = clip(edge, box_.grown(slack_)))
                    cuts_.push_back({edge.at(part->first), edge.at(part->second)});
    }

    void addCover(const Polygon& polygon, const std::optional<Look>& look) {
        if (look && look->form == Form::Tree)
            plantTree(Box::around(polygon), look->color);
        addCuts(polygon);
        for (Polygon& piece : convexPieces(polygon))
            if (const Box bounds = Box::around(piece); bounds.overlaps(box_))
                covers_.push_back({std::move(piece), bounds, look ? std::optional(withoutTree(*look)) : std::nullopt});
    }

    void plantTree(const Box& bounds, Color color) {
        const Vec2 at = bounds.centre();
        if (!box_.contains(at) || at.x == box_.max.x || at.y == box_.max.y || !relief_.lookAt(at))
            return;
        const double radius = (bounds.size().x + bounds.size().y) / 4;
        const double trunk = 0.9 * relief_.setting().unit;
        const Vec3 foot = raised(at, heights_.heightAt(at, at));
        // A hash of the position varies the colour and crown of each tree.
        const double chance = std::sin(at.x * 12.9 + at.y * 7.3);
        const Color leaves = mix(color, chance > 0 ? rgb(0xb5c95a) : rgb(0x3f9a6c), 0.2 + 0.2 * std::abs(chance));
        mesh_.addTurned(foot, std::array<Ring, 2>{{{0.26 * radius, -radius}, {0.15 * radius, trunk + radius}}}, 6,
                        rgb(0x7d5f44), false);
        mesh_.addBall(foot + upward * (trunk + 0.9 * radius), 1.15 * radius, 7, leaves, false);
        mesh_.addBall(foot + raised(directionOf(180 * chance) * (0.3 * radius), trunk + 1.75 * radius), 0.75 * radius,
                      6, mix(leaves, rgb(0xdcea9a), 0.12), false);
    }

    void layBlock(const Box& block) {
        const Polygon square = cornersOf(block);
        std::vector<const Cover*> covers;
        for (const Cover& cover : covers_)
            if (cover.bounds.overlaps(block))
                covers.push_back(&cover);
        if (detailed_)
            layCells(block, covers);
        else
            layTop(square, {}, covers);
        for (std::size_t index = 0; index < covers.size(); ++index)
            if (const auto& look = covers[index]->look)
                if (Polygon part = intersection(covers[index]->polygon, square); !part.empty())
                    layTop(std::move(part), *look, std::span(covers).subspan(index + 1));
    }

    /// Merges cells of the same style into rectangles (greedy meshing), and adds their top faces.
    void layCells(const Box& block, std::span<const Cover* const> covers) {
        const CellRange cells = cellsIn(block);
        // For each column, the first row that no rectangle covers yet.
        std::vector<int> free(cells.right - cells.left, cells.top);
        for (int y = cells.top; y < cells.bottom; ++y)
            for (int x = cells.left; x < cells.right; ++x) {
                if (free[x - cells.left] > y)
                    continue;
                const Look look = relief_.lookOfCell({x, y});
                const auto runEnd = [&](int row, int limit) {
                    int end = x;
                    while (end < limit && free[end - cells.left] <= row && relief_.lookOfCell({end, row}) == look)
                        ++end;
                    return end;
                };
                const int right = runEnd(y, cells.right);
                int bottom = y + 1;
                while (bottom < cells.bottom && runEnd(bottom, right) == right)
                    ++bottom;
                std::fill(free.begin() + (x - cells.left), free.begin() + (right - cells.left), bottom);
                layTop(cornersOf(overlapOf({cornerOf(x, y), cornerOf(right, bottom)}, block)), look, covers);
            }
    }

    Vec2 cornerOf(int x, int y) const { return {x * surface_.cellSize, y * surface_.cellSize}; }

    /// Clips convex pieces to the surface's outline.
    std::vector<Polygon> withinOutline(std::vector<Polygon> pieces) const {
        if (outline_.empty())
            return pieces;
        std::vector<Polygon> kept;
        for (const Polygon& piece : pieces)
            for (const Polygon& part : outline_)
                if (Polygon inside = intersection(piece, part); !inside.empty())
                    kept.push_back(std::move(inside));
        return kept;
    }

    /// Adds a top face, less the pieces `over` it. Those of the same style are coplanar and look the same, so they
    /// stay.
    void layTop(Polygon convex, const Look& look, std::span<const Cover* const> over) {
        const Box bounds = Box::around(convex);
        std::vector<Polygon> pieces;
        pieces.push_back(std::move(convex));
        for (const Cover* cover : over)
            if (cover->look != look && cover->bounds.overlaps(bounds))
                subtract(pieces, cover->polygon);
        const double rise = relief_.riseOf(look.form);
        for (const Polygon& piece : withinOutline(std::move(pieces))) {
            const Vec2 inside = Box::around(piece).centre();
            for (const Vec2 corner : piece)
                mesh_.vertices.emplace_back(raised(corner, heights_.heightAt(corner, inside) + rise),
                                            heights_.normalAt(corner, inside), look.color, look.form == Form::Water);
            mesh_.closeFace(piece.size());
        }
    }

    void layUnderside() {
        for (const Polygon& piece : withinOutline({cornersOf(box_)})) {
            for (const Vec2 corner : piece)
                mesh_.vertices.emplace_back(raised(corner, relief_.setting().base), upward * -1, stoneColor);
            mesh_.closeFace(piece.size());
        }
    }

    void raiseCellSides() {
        const CellRange cells = cellsIn(box_);
        for (const bool upright : {false, true}) {
            const auto cellOf = [&](int line, int along) { return upright ? Cell{line, along} : Cell{along, line}; };
            const auto looksAt = [&](int line, int along) {
                return std::pair(relief_.lookOfCell(cellOf(line - 1, along)), relief_.lookOfCell(cellOf(line, along)));
            };
            const int lastLine = upright ? std::min(cells.right, surface_.cells.width() - 1)
                                         : std::min(cells.bottom, surface_.cells.height() - 1);
            const int stop = upright ? cells.bottom : cells.right;
            for (int line = std::max(1, upright ? cells.left : cells.top); line <= lastLine; ++line)
                for (int along = upright ? cells.top : cells.left; along < stop;) {
                    const auto looks = looksAt(line, along);
                    const Cell from = cellOf(line, along++);
                    if (looks.first.form == looks.second.form)
                        continue;
                    while (along < stop && looksAt(line, along) == looks)
                        ++along;
                    const Cell to = cellOf(line, along);
                    raiseSides({cornerOf(from.x, from.y), cornerOf(to.x, to.y)}, false);
                }
        }
    }

    /// Returns the sorted parameters, from 0 to 1, at which the style or the slope beside a segment may change.
    std::vector<double> stopsOn(const Segment& segment, bool passesCells) const {
        std::vector<double> stops{0, 1};
        const Vec2 way = segment.b - segment.a;
        for (const Segment& cut : cuts_)
            if (const double turn = cross(way, cut.b - cut.a); turn != 0) {
                const double along = cross(cut.a - segment.a, cut.b - cut.a) / turn;
                if (along > 0 && along < 1 && std::abs(cross(cut.a - segment.a, way) / turn - 0.5) < 0.5 + 1e-9)
                    stops.push_back(along);
            }
        const double spacing = passesCells && detailed_ ? std::min(step_, surface_.cellSize) : step_;
        for (const auto& [from, to] : {std::pair(segment.a.x, segment.b.x), std::pair(segment.a.y, segment.b.y)})
            for (auto line = static_cast<int>(std::floor(std::min(from, to) / spacing)) + 1;
                 line * spacing < std::max(from, to); ++line)
                stops.push_back((line * spacing - from) / (to - from));
        std::ranges::sort(stops);
        return stops;
    }

    /// Calls `visit(part, right, left)` for each part of the segment, with the styles on its two sides.
    template <class Visit>
    void forEachPart(const Segment& segment, bool passesCells, Visit visit) const {
        const std::vector<double> stops = stopsOn(segment, passesCells);
        const Vec2 aside = perpendicular(normalized(segment.b - segment.a)) * (10 * slack_);
        const auto sidesBefore = [&](std::size_t stop) {
            const Vec2 middle = segment.at((stops[stop - 1] + stops[stop]) / 2);
            return std::pair(lookAt(middle + aside), lookAt(middle - aside));
        };
        for (std::size_t stop = 1; stop < stops.size(); ++stop) {
            const Vec2 from = segment.at(stops[stop - 1]);
            const auto sides = sidesBefore(stop);
            while (heights_.isEven() && stop + 1 < stops.size() && sidesBefore(stop + 1) == sides)
                ++stop;
            if (const Vec2 to = segment.at(stops[stop]); distance(from, to) > 10 * slack_)
                visit(Segment{from, to}, sides.first, sides.second);
        }
    }

    Vec2 pointRightOf(const Segment& part) const {
        return part.at(0.5) + perpendicular(normalized(part.b - part.a)) * (10 * slack_);
    }

    /// Returns the ground heights on the right of a segment, at its two ends.
    std::array<double, 2> groundRightOf(const Segment& part, double rise = 0) const {
        const Vec2 inside = pointRightOf(part);
        return {heights_.heightAt(part.a, inside) + rise, heights_.heightAt(part.b, inside) + rise};
    }
    std::array<double, 2> groundLeftOf(const Segment& part, double rise = 0) const {
        const auto [atEnd, atStart] = groundRightOf({part.b, part.a}, rise);
        return {atStart, atEnd};
    }

    /// Adds the vertical faces of cliffs. Each face belongs to the patch that contains its top.
    void raiseCliffs() {
        const HeightField ground = relief_.ground();
        const auto addFace = [&](const Segment& part, const auto& above, const auto& below) {
            if (!above || !below)
                return;
            const double rise = std::min(relief_.riseOf(above->form), relief_.riseOf(below->form));
            addBand(part, raised(-perpendicular(normalized(part.b - part.a)), 0), groundRightOf(part, rise),
                    groundLeftOf(part, rise), rockColor, shaded(rockColor, 0.3));
        };
        const CellRange cells = cellsIn(box_);
        for (int y = cells.top; y < cells.bottom; ++y)
            for (int x = cells.left; x < cells.right; ++x)
                for (unsigned side = 0; side < sideSteps.size(); ++side)
                    if (ground.cliffToward({x, y}, side) < 0) {
                        const Segment edge = edgeOfCell({x, y}, side, surface_.cellSize);
                        forEachPart(side == 0 || side == 3 ? edge : Segment{edge.b, edge.a}, false, addFace);
                    }
    }

    void raiseSides(const Segment& segment, bool passesCells) {
        forEachPart(segment, passesCells, [&](const Segment& part, const auto& right, const auto& left) {
            if (right)
                raiseSide(part, *right, left);
            if (left)
                raiseSide({part.b, part.a}, *left, right);
        });
    }

    /// Adds the vertical face that the terrain `own`, on the segment's right, shows toward its left.
    void raiseSide(const Segment& part, const Look& own, const std::optional<Look>& other) {
        const Vec2 inward = perpendicular(normalized(part.b - part.a));
        const double top = relief_.riseOf(own.form);
        const double bottom = other ? relief_.riseOf(other->form) : std::min(top, 0.0);
        if (!box_.contains(pointRightOf(part)))
            return;
        const std::array ground = groundRightOf(part);
        const auto at = [&](double rise) { return std::array{ground[0] + rise, ground[1] + rise}; };
        const auto band = [&](std::array<double, 2> upper, std::array<double, 2> lower, Color color, double shade) {
            addBand(part, raised(-inward, 0), upper, lower, color, shaded(color, shade));
        };
        if (top > bottom)
            band(at(top), at(bottom), isRaised(own) ? sideColorOf(own) : bankColor, 0.16);
        if (other)
            return;
        const double base = relief_.setting().base;
        const Color footing = surface_.kind == SurfaceKind::World    ? earthColor
                              : surface_.kind == SurfaceKind::Object ? rgb(0x7a5636)
                                                                     : stoneColor;
        double soil = bottom;
        if (own.form == Form::Water && surface_.kind == SurfaceKind::World) {
            soil = 2.4 * top;
            band(at(top), at(soil), rgb(0x5f9fcb), 0.25);
        }
        band(at(soil), {base, base}, footing, 0.3);
    }

    void addBand(const Segment& part, Vec3 normal, std::array<double, 2> upper, std::array<double, 2> lower,
                 Color above, Color below) {
        const std::size_t first = mesh_.vertices.size();
        const Vec3 facing = raised(-perpendicular(part.b - part.a), 0);
        mesh_.vertices.emplace_back(raised(part.a, upper[0]), facing, above);
        mesh_.vertices.emplace_back(raised(part.b, upper[1]), facing, above);
        mesh_.vertices.emplace_back(raised(part.b, lower[1]), facing, below);
        mesh_.vertices.emplace_back(raised(part.a, lower[0]), facing, below);
        mesh_.closeFace(4);
        for (std::size_t index = first; index < mesh_.vertices.size(); ++index)
            mesh_.vertices[index].normal = toFloats(normal);
    }

    /// Adds skirts: strips that hang from the patch's edges and hide the cracks between levels of detail.
    void hangSkirts() {
        if (heights_.isEven() && detailed_ && relief_.heights().first == relief_.heights().second)
            return;
        const Polygon corners = cornersOf(box_);
        for (std::size_t side = 0; side < corners.size(); ++side)
            forEachPart(edgeOf(corners, side), true, [&](const Segment& part, const auto& inside, const auto& outside) {
                if (!inside || !outside)
                    return;
                const double top = std::min(0.0, relief_.riseOf(inside->form)) - 0.02 * relief_.setting().unit;
                const double base = relief_.setting().base;
                // At a cliff the skirt starts from the lower side, so that it does not cover the cliff's face.
                const auto upper = std::min(groundRightOf(part, top), groundLeftOf(part, top),
                                            [](auto a, auto b) { return a[0] + a[1] < b[0] + b[1]; });
                addBand(part, heights_.normalAt(part.a, pointRightOf(part)), upper, {base, base}, {}, {});
            });
    }

    const Relief& relief_;
    const Surface& surface_;
    Box box_;
    bool detailed_;
    double slack_;
    PatchHeights heights_;
    double step_;
    std::vector<Cover> covers_;
    std::vector<Segment> cuts_; ///< The edges of shapes, holes and the border, clipped to the patch.
    std::vector<Polygon> outline_;
    Mesh mesh_;
};

} // namespace

Mesh meshOf(const Relief& relief, const Patch& patch) {
    return PatchMesher(relief, patch).build();
}

} // namespace waywright::editor
