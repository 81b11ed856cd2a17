#include "scene3d/model/convex.h"
#include "scene3d/model/patches.h"

namespace waywright::editor {
namespace {

constexpr Color earthColor = rgb(0x9a8468);
constexpr Color bankColor = rgb(0xa39478);
constexpr Color rockColor = rgb(0xa8927a);
constexpr Color stoneColor = rgb(0xc4bcae);
constexpr Color plasterColor = rgb(0xfff6e6);

bool isRaised(const TerrainStyle& style) {
    return style.extrusion == Extrusion::Low || style.extrusion == Extrusion::Wall;
}

/// Returns the style of the ground under a tree, which is flat. Other styles are unchanged.
TerrainStyle withoutTree(const TerrainStyle& style) {
    return style.extrusion == Extrusion::Tree ? TerrainStyle{} : style;
}

/// Returns the colour of a raised terrain's sides. Grey walls get paler sides, so that the lighting shows.
Color sideColorOf(const TerrainStyle& style) {
    const auto [minChannel, maxChannel] = std::minmax({style.color.red, style.color.green, style.color.blue});
    return style.extrusion == Extrusion::Wall && maxChannel - minChannel < 32 ? mix(style.color, plasterColor, 0.86)
                                                                              : style.color;
}

Color shaded(Color color, double share) {
    return mix(color, rgb(0x1c2230), share);
}

/// Builds one patch's mesh: the top faces, the sides of walls, banks and cliffs, trees, skirts and the underside.
class PatchMesher {
public:
    PatchMesher(const SurfaceModel& surfaceModel, const Patch& patch)
        : surfaceModel_(surfaceModel), surface_(surfaceModel.surface()), box_(patch.box(surface_)),
          detailed_(patch.texel(surface_) <= surface_.cellSize), epsilon_(surface_.cellSize * 1e-6),
          heights_(surfaceModel, patch), step_(heights_.step()) {
        const Box padded = box_.grown(epsilon_);
        if (detailed_)
            for (const std::size_t shape : surfaceModel.shapesIn(padded))
                addShapePieces(surface_.shapes[shape].polygon, surfaceModel.styleOfShape(shape));
        for (const Polygon& hole : surfaceModel.holes())
            if (Box::around(hole).overlaps(padded))
                addShapePieces(hole, std::nullopt);
        addCuts(cornersOf(surface_.gridBounds()));
        addCuts(surface_.outline);
        if (!surface_.outline.empty())
            outline_ = convexPieces(surface_.outline);
    }

    Mesh build() && {
        for (int row = 0; box_.min.y + row * step_ < box_.max.y - epsilon_; ++row)
            for (int column = 0; box_.min.x + column * step_ < box_.max.x - epsilon_; ++column) {
                const Vec2 corner = box_.min + Vec2{column * step_, row * step_};
                addBlock(overlapOf({corner, corner + Vec2{step_, step_}}, box_));
            }
        if (detailed_)
            addCellSides();
        for (const Segment& cut : cuts_)
            addSides(cut, true);
        if (heights_.hasCliffFaces())
            addCliffs();
        addSkirts();
        if (surface_.kind == SurfaceKind::Floor || surface_.kind == SurfaceKind::Object)
            addUnderside();
        return std::move(mesh_);
    }

private:
    /// A convex piece of a shape, or of a hole if it has no style.
    struct ShapePiece {
        Polygon polygon;
        Box bounds;
        std::optional<TerrainStyle> style;
    };

    CellRange cellsIn(const Box& box) const {
        const Cell first = cellAt(box.grown(-epsilon_).min, surface_.cellSize);
        const Cell last = cellAt(box.grown(-epsilon_).max, surface_.cellSize);
        return {std::max(0, first.x), std::max(0, first.y), std::min(surface_.cells.width(), last.x + 1),
                std::min(surface_.cells.height(), last.y + 1)};
    }

    std::optional<TerrainStyle> styleAt(Vec2 point) const {
        const auto style = surfaceModel_.styleAt(point);
        return style ? std::optional(detailed_ ? withoutTree(*style) : TerrainStyle{}) : std::nullopt;
    }

    void addCuts(const Polygon& polygon) {
        for (std::size_t index = 0; index < polygon.size(); ++index)
            if (const Segment edge = edgeOf(polygon, index); edge.a != edge.b)
                if (const auto part = clip(edge, box_.grown(epsilon_)))
                    cuts_.push_back({edge.at(part->first), edge.at(part->second)});
    }

    void addShapePieces(const Polygon& polygon, const std::optional<TerrainStyle>& style) {
        if (style && style->extrusion == Extrusion::Tree)
            addTree(Box::around(polygon), style->color);
        addCuts(polygon);
        for (Polygon& piece : convexPieces(polygon))
            if (const Box bounds = Box::around(piece); bounds.overlaps(box_))
                shapePieces_.push_back(
                    {std::move(piece), bounds, style ? std::optional(withoutTree(*style)) : std::nullopt});
    }

    void addTree(const Box& bounds, Color color) {
        const Vec2 at = bounds.centre();
        if (!box_.contains(at) || at.x == box_.max.x || at.y == box_.max.y || !surfaceModel_.styleAt(at))
            return;
        const double radius = (bounds.size().x + bounds.size().y) / 4;
        const double trunk = 0.9 * surfaceModel_.params().metre;
        const Vec3 foot = withHeight(at, heights_.heightAt(at, at));
        // A hash of the position varies the colour and crown of each tree.
        const double noise = std::sin(at.x * 12.9 + at.y * 7.3);
        const Color leaves = mix(color, noise > 0 ? rgb(0xb5c95a) : rgb(0x3f9a6c), 0.2 + 0.2 * std::abs(noise));
        mesh_.addRevolved(foot, std::array<ProfileRing, 2>{{{0.26 * radius, -radius}, {0.15 * radius, trunk + radius}}},
                          6, rgb(0x7d5f44), false);
        mesh_.addSphere(foot + upAxis * (trunk + 0.9 * radius), 1.15 * radius, 7, leaves, false);
        mesh_.addSphere(foot + withHeight(directionOf(180 * noise) * (0.3 * radius), trunk + 1.75 * radius),
                        0.75 * radius, 6, mix(leaves, rgb(0xdcea9a), 0.12), false);
    }

    void addBlock(const Box& block) {
        const Polygon square = cornersOf(block);
        std::vector<const ShapePiece*> shapePieces;
        for (const ShapePiece& shapePiece : shapePieces_)
            if (shapePiece.bounds.overlaps(block))
                shapePieces.push_back(&shapePiece);
        if (detailed_)
            addCells(block, shapePieces);
        else
            addTopFace(square, {}, shapePieces);
        for (std::size_t index = 0; index < shapePieces.size(); ++index)
            if (const auto& style = shapePieces[index]->style)
                if (Polygon part = intersection(shapePieces[index]->polygon, square); !part.empty())
                    addTopFace(std::move(part), *style, std::span(shapePieces).subspan(index + 1));
    }

    /// Merges cells of the same style into rectangles (greedy meshing), and adds their top faces.
    void addCells(const Box& block, std::span<const ShapePiece* const> shapePieces) {
        const CellRange cells = cellsIn(block);
        // For each column, the first row that no rectangle covers yet.
        std::vector<int> free(cells.right - cells.left, cells.top);
        for (int y = cells.top; y < cells.bottom; ++y)
            for (int x = cells.left; x < cells.right; ++x) {
                if (free[x - cells.left] > y)
                    continue;
                const TerrainStyle style = surfaceModel_.styleOfCell({x, y});
                const auto runEnd = [&](int row, int limit) {
                    int end = x;
                    while (end < limit && free[end - cells.left] <= row &&
                           surfaceModel_.styleOfCell({end, row}) == style)
                        ++end;
                    return end;
                };
                const int right = runEnd(y, cells.right);
                int bottom = y + 1;
                while (bottom < cells.bottom && runEnd(bottom, right) == right)
                    ++bottom;
                std::fill(free.begin() + (x - cells.left), free.begin() + (right - cells.left), bottom);
                addTopFace(cornersOf(overlapOf({cornerOf(x, y), cornerOf(right, bottom)}, block)), style, shapePieces);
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
    void addTopFace(Polygon convex, const TerrainStyle& style, std::span<const ShapePiece* const> over) {
        const Box bounds = Box::around(convex);
        std::vector<Polygon> pieces;
        pieces.push_back(std::move(convex));
        for (const ShapePiece* shapePiece : over)
            if (shapePiece->style != style && shapePiece->bounds.overlaps(bounds))
                subtract(pieces, shapePiece->polygon);
        const double rise = surfaceModel_.riseOf(style.extrusion);
        for (const Polygon& piece : withinOutline(std::move(pieces))) {
            const Vec2 inside = Box::around(piece).centre();
            for (const Vec2 corner : piece)
                mesh_.vertices.emplace_back(withHeight(corner, heights_.heightAt(corner, inside) + rise),
                                            heights_.normalAt(corner, inside), style.color,
                                            style.extrusion == Extrusion::Water);
            mesh_.closeFace(piece.size());
        }
    }

    void addUnderside() {
        for (const Polygon& piece : withinOutline({cornersOf(box_)})) {
            for (const Vec2 corner : piece)
                mesh_.vertices.emplace_back(withHeight(corner, surfaceModel_.params().base), upAxis * -1, stoneColor);
            mesh_.closeFace(piece.size());
        }
    }

    void addCellSides() {
        const CellRange cells = cellsIn(box_);
        for (const bool upright : {false, true}) {
            const auto cellOf = [&](int line, int along) { return upright ? Cell{line, along} : Cell{along, line}; };
            const auto stylesAt = [&](int line, int along) {
                return std::pair(surfaceModel_.styleOfCell(cellOf(line - 1, along)),
                                 surfaceModel_.styleOfCell(cellOf(line, along)));
            };
            const int lastLine = upright ? std::min(cells.right, surface_.cells.width() - 1)
                                         : std::min(cells.bottom, surface_.cells.height() - 1);
            const int stop = upright ? cells.bottom : cells.right;
            for (int line = std::max(1, upright ? cells.left : cells.top); line <= lastLine; ++line)
                for (int along = upright ? cells.top : cells.left; along < stop;) {
                    const auto styles = stylesAt(line, along);
                    const Cell from = cellOf(line, along++);
                    if (styles.first.extrusion == styles.second.extrusion)
                        continue;
                    while (along < stop && stylesAt(line, along) == styles)
                        ++along;
                    const Cell to = cellOf(line, along);
                    addSides({cornerOf(from.x, from.y), cornerOf(to.x, to.y)}, false);
                }
        }
    }

    /// Returns the sorted parameters, from 0 to 1, at which the style or the slope beside a segment may change.
    std::vector<double> splitsOn(const Segment& segment, bool passesCells) const {
        std::vector<double> splits{0, 1};
        const Vec2 direction = segment.b - segment.a;
        for (const Segment& cut : cuts_)
            if (const double turn = cross(direction, cut.b - cut.a); turn != 0) {
                const double along = cross(cut.a - segment.a, cut.b - cut.a) / turn;
                if (along > 0 && along < 1 && std::abs(cross(cut.a - segment.a, direction) / turn - 0.5) < 0.5 + 1e-9)
                    splits.push_back(along);
            }
        const double spacing = passesCells && detailed_ ? std::min(step_, surface_.cellSize) : step_;
        for (const auto& [from, to] : {std::pair(segment.a.x, segment.b.x), std::pair(segment.a.y, segment.b.y)})
            for (auto line = static_cast<int>(std::floor(std::min(from, to) / spacing)) + 1;
                 line * spacing < std::max(from, to); ++line)
                splits.push_back((line * spacing - from) / (to - from));
        std::ranges::sort(splits);
        return splits;
    }

    /// Calls `visit(part, right, left)` for each part of the segment, with the styles on its two sides.
    template <class Visit>
    void forEachPart(const Segment& segment, bool passesCells, Visit visit) const {
        const std::vector<double> splits = splitsOn(segment, passesCells);
        const Vec2 aside = perpendicular(normalized(segment.b - segment.a)) * (10 * epsilon_);
        const auto sidesBefore = [&](std::size_t stop) {
            const Vec2 middle = segment.at((splits[stop - 1] + splits[stop]) / 2);
            return std::pair(styleAt(middle + aside), styleAt(middle - aside));
        };
        for (std::size_t stop = 1; stop < splits.size(); ++stop) {
            const Vec2 from = segment.at(splits[stop - 1]);
            const auto sides = sidesBefore(stop);
            while (heights_.isFlat() && stop + 1 < splits.size() && sidesBefore(stop + 1) == sides)
                ++stop;
            if (const Vec2 to = segment.at(splits[stop]); distance(from, to) > 10 * epsilon_)
                visit(Segment{from, to}, sides.first, sides.second);
        }
    }

    Vec2 pointRightOf(const Segment& part) const {
        return part.at(0.5) + perpendicular(normalized(part.b - part.a)) * (10 * epsilon_);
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
    void addCliffs() {
        const HeightField ground = surfaceModel_.ground();
        const auto addFace = [&](const Segment& part, const auto& above, const auto& below) {
            if (!above || !below)
                return;
            const double rise =
                std::min(surfaceModel_.riseOf(above->extrusion), surfaceModel_.riseOf(below->extrusion));
            addBand(part, withHeight(-perpendicular(normalized(part.b - part.a)), 0), groundRightOf(part, rise),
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

    void addSides(const Segment& segment, bool passesCells) {
        forEachPart(segment, passesCells, [&](const Segment& part, const auto& right, const auto& left) {
            if (right)
                addSide(part, *right, left);
            if (left)
                addSide({part.b, part.a}, *left, right);
        });
    }

    /// Adds the vertical face that the terrain `own`, on the segment's right, shows toward its left.
    void addSide(const Segment& part, const TerrainStyle& own, const std::optional<TerrainStyle>& other) {
        const Vec2 inward = perpendicular(normalized(part.b - part.a));
        const double top = surfaceModel_.riseOf(own.extrusion);
        const double bottom = other ? surfaceModel_.riseOf(other->extrusion) : std::min(top, 0.0);
        if (!box_.contains(pointRightOf(part)))
            return;
        const std::array ground = groundRightOf(part);
        const auto at = [&](double rise) { return std::array{ground[0] + rise, ground[1] + rise}; };
        const auto band = [&](std::array<double, 2> upper, std::array<double, 2> lower, Color color, double shade) {
            addBand(part, withHeight(-inward, 0), upper, lower, color, shaded(color, shade));
        };
        if (top > bottom)
            band(at(top), at(bottom), isRaised(own) ? sideColorOf(own) : bankColor, 0.16);
        if (other)
            return;
        const double base = surfaceModel_.params().base;
        const Color foundationColor = surface_.kind == SurfaceKind::World    ? earthColor
                                      : surface_.kind == SurfaceKind::Object ? rgb(0x7a5636)
                                                                             : stoneColor;
        double soil = bottom;
        if (own.extrusion == Extrusion::Water && surface_.kind == SurfaceKind::World) {
            soil = 2.4 * top;
            band(at(top), at(soil), rgb(0x5f9fcb), 0.25);
        }
        band(at(soil), {base, base}, foundationColor, 0.3);
    }

    void addBand(const Segment& part, Vec3 normal, std::array<double, 2> upper, std::array<double, 2> lower,
                 Color above, Color below) {
        const std::size_t first = mesh_.vertices.size();
        const Vec3 facing = withHeight(-perpendicular(part.b - part.a), 0);
        mesh_.vertices.emplace_back(withHeight(part.a, upper[0]), facing, above);
        mesh_.vertices.emplace_back(withHeight(part.b, upper[1]), facing, above);
        mesh_.vertices.emplace_back(withHeight(part.b, lower[1]), facing, below);
        mesh_.vertices.emplace_back(withHeight(part.a, lower[0]), facing, below);
        mesh_.closeFace(4);
        for (std::size_t index = first; index < mesh_.vertices.size(); ++index)
            mesh_.vertices[index].normal = toQVector(normal);
    }

    /// Adds skirts: strips that hang from the patch's edges and hide the cracks between levels of detail.
    void addSkirts() {
        if (heights_.isFlat() && detailed_ && surfaceModel_.heights().first == surfaceModel_.heights().second)
            return;
        const Polygon corners = cornersOf(box_);
        for (std::size_t side = 0; side < corners.size(); ++side)
            forEachPart(edgeOf(corners, side), true, [&](const Segment& part, const auto& inside, const auto& outside) {
                if (!inside || !outside)
                    return;
                const double top =
                    std::min(0.0, surfaceModel_.riseOf(inside->extrusion)) - 0.02 * surfaceModel_.params().metre;
                const double base = surfaceModel_.params().base;
                // At a cliff the skirt starts from the lower side, so that it does not cover the cliff's face.
                const auto upper = std::min(groundRightOf(part, top), groundLeftOf(part, top),
                                            [](auto a, auto b) { return a[0] + a[1] < b[0] + b[1]; });
                addBand(part, heights_.normalAt(part.a, pointRightOf(part)), upper, {base, base}, {}, {});
            });
    }

    const SurfaceModel& surfaceModel_;
    const Surface& surface_;
    Box box_;
    bool detailed_;
    double epsilon_;
    PatchHeights heights_;
    double step_;
    std::vector<ShapePiece> shapePieces_;
    std::vector<Segment> cuts_; ///< The edges of shapes, holes and the border, clipped to the patch.
    std::vector<Polygon> outline_;
    Mesh mesh_;
};

} // namespace

Mesh meshOf(const SurfaceModel& surfaceModel, const Patch& patch) {
    return PatchMesher(surfaceModel, patch).build();
}

} // namespace waywright::editor
