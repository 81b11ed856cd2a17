#include <waywright/map/drape.h>
#include <waywright/map/slopes.h>

namespace waywright {
namespace {

constexpr double samplingErrorCells = 0.015; ///< The most that the line through the samples strays from the ground.
constexpr double thinningErrorCells = 0.07;  ///< The most that dropping samples adds to that.
constexpr double onEdgeCells = 1e-7;
constexpr double minJumpCells = 1e-4; ///< A smaller step in height is not a cliff.

/// A straight part of a path that lies in one quarter of a cell, or along the edge between two.
struct PathPiece {
    std::size_t segment = 0; ///< The index of the point that it leads to.
    double first = 0;        ///< Its start and end, as fractions of that segment.
    double last = 0;
    Segment line;
    std::array<Cell, 2> cells; ///< The cells on both sides, which differ only if it runs along an edge.
};

/// Implements drape(): samples the ground along a path, and drops the samples that a straight line can replace.
class Draper {
public:
    Draper(const Map& map, const Surface& surface, std::vector<Vec2>& points, std::vector<double>& heights)
        : map_(map), surface_(surface), field_(surface, map.maxSlope), cellSize_(surface.cellSize), points_(points),
          heights_(heights), count_(points.size()) {}

    /// Appends the draped points after the given ones, then erases the given ones, so it needs no second buffer.
    void run() {
        PathPiece piece{.segment = 1};
        const bool hasPiece = advance(piece);
        // A start on a cliff's edge is on the side by which the path leaves.
        const Vec2 start = points_.front();
        last_.height = field_.heightAt(start);
        const Cell cell = hasPiece ? bestSide(piece) : field_.cellUnder(start);
        keep(last_ = {start, field_.quarterOf(cell, start).heightAt(start), cell});
        for (bool hasMore = hasPiece; hasMore; hasMore = advance(piece))
            if (!crossLevelGround(piece))
                addPiece(piece);
        points_.erase(points_.begin(), points_.begin() + static_cast<std::ptrdiff_t>(count_));
    }

private:
    struct Sample {
        Vec2 at;
        double height = 0;
        Cell cell;
        bool isOnLevel = false; ///< The ground around it is level.
    };

    /// Moves to the next piece. Returns false at the end of the path.
    bool advance(PathPiece& piece) const {
        if (piece.last == 1)
            piece = {.segment = piece.segment + 1};
        if (piece.segment >= count_)
            return false;
        const Segment whole{points_[piece.segment - 1], points_[piece.segment]};
        piece.first = std::exchange(piece.last, 1);
        const Vec2 start = whole.at(piece.first);
        for (const auto axis : {&Vec2::x, &Vec2::y}) {
            const double run = whole.b.*axis - whole.a.*axis;
            const double direction = run < 0 ? -1 : 1;
            const double line =
                direction * (std::floor(direction * start.*axis / cellSize_ * 2 + onEdgeCells) + 1) * cellSize_ / 2;
            if (direction * (whole.b.*axis - line) > onEdgeCells * cellSize_)
                piece.last = std::min(piece.last, (line - whole.a.*axis) / run);
        }
        piece.line = {start, piece.last == 1 ? whole.b : whole.at(piece.last)};
        const Vec2 middle = piece.line.at(0.5);
        const Vec2 aside = Vec2{onEdgeCells, onEdgeCells} * (cellSize_ / 8);
        piece.cells = {field_.cellUnder(middle - aside), field_.cellUnder(middle + aside)};
        return true;
    }

    HeightField::Quarter patchOf(const PathPiece& piece, Cell cell) const {
        return field_.quarterOf(cell, piece.line.at(0.5));
    }
    bool isLevel(double a, double b) const { return std::abs(a - b) <= minJumpCells * cellSize_; }
    bool startsAt(const PathPiece& piece, Cell cell, double height) const {
        return isLevel(patchOf(piece, cell).heightAt(piece.line.a), height);
    }

    /// Whether the cell is a wall or a hillside at this point of its border, so that a path cannot be on its side.
    bool isClosed(Cell cell, Vec2 border) const {
        const Vec2 point = lerp(border, centreOf(cell, cellSize_), 1e-5);
        for (std::size_t index = surface_.shapes.size(); index-- > 0;)
            if (const Shape& shape = surface_.shapes[index]; contains(shape.polygon, point))
                return map_.terrains[shape.terrain].costs.empty();
        const TerrainIndex painted = surface_.cells.at(cell);
        return map_.terrains[painted].costs.empty() || SlopedCells(map_, surface_).at(cell) != painted;
    }

    /// Whether a path that follows this side of an edge can leave the edge again without a jump in height.
    bool leadsOn(PathPiece piece, Cell cell) const {
        for (;;) {
            const double height = patchOf(piece, cell).heightAt(piece.line.b);
            if (const Vec2 end = points_[count_ - 1]; !advance(piece))
                return isLevel(field_.heightAt(end), height) || isClosed(field_.cellUnder(end), end);
            const bool first = startsAt(piece, piece.cells[0], height);
            if (first == startsAt(piece, piece.cells[1], height))
                return first;
            cell = piece.cells[first ? 0 : 1];
        }
    }

    Cell sideTaken(const PathPiece& piece) const {
        if (piece.cells[0] == piece.cells[1])
            return piece.cells[0];
        const auto [first, second] = piece.cells;
        if (const bool joins = startsAt(piece, first, last_.height); joins != startsAt(piece, second, last_.height))
            return joins ? first : second;
        return bestSide(piece);
    }

    /// Picks a side by looking ahead, since at the free end of a cliff both sides are level.
    Cell bestSide(const PathPiece& piece) const {
        const auto score = [&](Cell cell) {
            return std::tuple(leadsOn(piece, cell), !isClosed(cell, piece.line.at(0.5)),
                              startsAt(piece, cell, last_.height));
        };
        const auto [first, second] = piece.cells;
        const auto heightOn = [&](Cell cell) { return patchOf(piece, cell).heightAt(piece.line.at(0.5)); };
        return !isLevel(heightOn(first), heightOn(second)) && score(first) > score(second) ? first : second;
    }

    /// Lengthens the piece by several cells and adds it, if all the ground near it has the height of the last sample.
    bool crossLevelGround(PathPiece& piece) {
        constexpr double strideCells = 6;
        const Segment whole{points_[piece.segment - 1], points_[piece.segment]};
        const double last = std::min(piece.first + strideCells * cellSize_ / distance(whole.a, whole.b), 1.0);
        const Vec2 end = last == 1 ? whole.b : whole.at(last);
        const Box around = Box::around(piece.line.a, end).grown(0.51 * cellSize_);
        const Cell first = field_.cellUnder(around.min);
        const Cell beyond = field_.cellUnder(around.max);
        for (int y = first.y; y <= beyond.y; ++y)
            for (int x = first.x; x <= beyond.x; ++x)
                if (surface_.heights.at({x, y}) != last_.height)
                    return false;
        if (piece.line.a == end)
            return false;
        piece.last = last;
        addSample({end, last_.height, {}, true});
        if (last == 1)
            keep(last_);
        return true;
    }

    void addPiece(const PathPiece& piece) {
        if (piece.line.a == piece.line.b)
            return piece.last == 1 ? keep(last_) : void();
        const Cell cell = sideTaken(piece);
        const HeightField::Quarter patch = patchOf(piece, cell);
        if (const Sample start{piece.line.a, patch.heightAt(piece.line.a), cell};
            !isLevel(start.height, last_.height)) {
            if (piece.first > 0)
                keep(last_);
            keep(last_ = start);
        }
        // Along a line, a bilinear patch is a parabola, so a chord's error grows with the square of its length.
        const Vec2 direction = (piece.line.b - piece.line.a) / (cellSize_ / 2);
        const double sag = std::abs(patch.twist * direction.x * direction.y) / 4;
        const int steps =
            static_cast<int>(std::clamp(std::ceil(std::sqrt(sag / (samplingErrorCells * cellSize_))), 1.0, 1e3));
        for (int step = 1; step <= steps; ++step) {
            const Vec2 at = step == steps ? piece.line.b : piece.line.at(static_cast<double>(step) / steps);
            addSample({at, patch.heightAt(at), cell});
        }
        if (piece.last == 1)
            keep(last_);
    }

    /// Swinging-door simplification: keeps the previous sample if a line to this one would stray from those skipped.
    void addSample(const Sample& sample) {
        double run = distance(kept_.at, sample.at);
        if (const double slope = (sample.height - kept_.height) / run; slope < minSlope_ || slope > maxSlope_) {
            keep(last_);
            run = distance(kept_.at, sample.at);
        }
        minSlope_ = std::max(minSlope_, (sample.height - thinningErrorCells * cellSize_ - kept_.height) / run);
        maxSlope_ = std::min(maxSlope_, (sample.height + thinningErrorCells * cellSize_ - kept_.height) / run);
        last_ = sample;
    }

    void keep(const Sample& sample) {
        kept_ = sample;
        minSlope_ = -infinity;
        maxSlope_ = infinity;
        Vec2 at = sample.at;
        // Nudge a point on a cliff to its own side, or a query that starts from it would start on the other.
        if (!sample.isOnLevel && !isLevel(field_.heightAt(at), sample.height)) {
            const double inside = 4 * field_.edgeBias();
            at = Box{{sample.cell.x * cellSize_, sample.cell.y * cellSize_},
                     {(sample.cell.x + 1) * cellSize_ - inside, (sample.cell.y + 1) * cellSize_ - inside}}
                     .clamp(at);
        }
        points_.push_back(at);
        heights_.push_back(sample.height);
    }

    const Map& map_;
    const Surface& surface_;
    HeightField field_;
    double cellSize_;
    std::vector<Vec2>& points_;
    std::vector<double>& heights_;
    std::size_t count_; ///< The number of input points.
    Sample last_;
    Sample kept_;
    double minSlope_ = 0; ///< The range of slopes from `kept_` that passes near every skipped sample.
    double maxSlope_ = 0;
};

} // namespace

void drape(const Map& map, const Surface& surface, std::vector<Vec2>& points, std::vector<double>& heights) {
    heights.clear();
    if (surface.heights.empty() || points.empty())
        heights.resize(points.size());
    else
        Draper(map, surface, points, heights).run();
}

double lengthOverGround(std::span<const Vec2> points, std::span<const double> heights) {
    double total = 0;
    for (std::size_t index = 1; index < points.size(); ++index) {
        const double rise = heights[index] - heights[index - 1];
        total += std::sqrt(squaredDistance(points[index - 1], points[index]) + rise * rise);
    }
    return total;
}

} // namespace waywright
