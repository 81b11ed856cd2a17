#include <waywright/map/drape.h>
#include <waywright/map/slopes.h>

namespace waywright {
namespace {

// In cells.
constexpr double samplingError = 0.015; ///< Between the ground and the line through its samples.
constexpr double thinningError = 0.07;  ///< Between those and the line through the ones that are kept.
constexpr double onEdge = 1e-7;
constexpr double leastJump = 1e-4;

/// A straight part of a path that lies in one quarter of a cell, or along the edge between two.
struct PathPiece {
    std::size_t segment = 0; ///< The index of the point that it leads to.
    double first = 0;        ///< As fractions of that segment.
    double last = 0;
    Segment line;
    std::array<Cell, 2> cells; ///< The same twice, unless it runs along an edge.
};

class Draper {
public:
    Draper(const Map& map, const Surface& surface, std::vector<Vec2>& points, std::vector<double>& heights)
        : map_(map), surface_(surface), field_(surface, map.maxSlope), size_(surface.cellSize), points_(points),
          heights_(heights), count_(points.size()) {}

    /// The draped path grows behind the given one, which then goes.
    void run() {
        PathPiece piece{.segment = 1};
        const bool hasPiece = advance(piece);
        // A start on a cliff's edge is on the side by which the path leaves.
        const Vec2 start = points_.front();
        last_.height = field_.heightAt(start);
        const Cell cell = hasPiece ? likelierSide(piece) : field_.cellUnder(start);
        keep(last_ = {start, field_.quarterOf(cell, start).heightAt(start), cell});
        for (bool goesOn = hasPiece; goesOn; goesOn = advance(piece))
            lay(piece);
        points_.erase(points_.begin(), points_.begin() + static_cast<std::ptrdiff_t>(count_));
    }

private:
    struct Sample {
        Vec2 at;
        double height = 0;
        Cell cell;
    };

    /// Moves on to the next piece, if there is one.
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
            const double way = run < 0 ? -1 : 1;
            const double line = way * (std::floor(way * start.*axis / size_ * 2 + onEdge) + 1) * size_ / 2;
            if (way * (whole.b.*axis - line) > onEdge * size_)
                piece.last = std::min(piece.last, (line - whole.a.*axis) / run);
        }
        piece.line = {start, piece.last == 1 ? whole.b : whole.at(piece.last)};
        const Vec2 middle = piece.line.at(0.5);
        const Vec2 aside = Vec2{onEdge, onEdge} * (size_ / 8);
        piece.cells = {field_.cellUnder(middle - aside), field_.cellUnder(middle + aside)};
        return true;
    }

    HeightField::Quarter groundOf(const PathPiece& piece, Cell cell) const {
        return field_.quarterOf(cell, piece.line.at(0.5));
    }
    bool isLevel(double a, double b) const { return std::abs(a - b) <= leastJump * size_; }
    bool startsAt(const PathPiece& piece, Cell cell, double height) const {
        return isLevel(groundOf(piece, cell).heightAt(piece.line.a), height);
    }

    /// Whether the cell is a wall or a hillside beside this point of its border, and so not the side that a path is on.
    bool isClosed(Cell cell, Vec2 border) const {
        const Vec2 point = lerp(border, centreOf(cell, size_), 1e-5);
        for (std::size_t index = surface_.shapes.size(); index-- > 0;)
            if (const Shape& shape = surface_.shapes[index]; contains(shape.polygon, point))
                return map_.terrains[shape.terrain].costs.empty();
        const TerrainIndex painted = surface_.cells.at(cell);
        return map_.terrains[painted].costs.empty() || SlopedCells(map_, surface_).at(cell) != painted;
    }

    /// Whether a path that takes this side of an edge gets off it again with no jump.
    bool leadsOn(PathPiece piece, Cell cell) const {
        for (;;) {
            const double height = groundOf(piece, cell).heightAt(piece.line.b);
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
        return likelierSide(piece);
    }

    /// From the free end of a cliff both sides lead on, and only what follows tells them apart.
    Cell likelierSide(const PathPiece& piece) const {
        const auto merit = [&](Cell cell) {
            return std::tuple(leadsOn(piece, cell), !isClosed(cell, piece.line.at(0.5)),
                              startsAt(piece, cell, last_.height));
        };
        const auto [first, second] = piece.cells;
        const auto heightOn = [&](Cell cell) { return groundOf(piece, cell).heightAt(piece.line.at(0.5)); };
        return !isLevel(heightOn(first), heightOn(second)) && merit(first) > merit(second) ? first : second;
    }

    void lay(const PathPiece& piece) {
        if (piece.line.a == piece.line.b)
            return piece.last == 1 ? keep(last_) : void();
        const Cell cell = sideTaken(piece);
        const HeightField::Quarter ground = groundOf(piece, cell);
        if (const Sample start{piece.line.a, ground.heightAt(piece.line.a), cell};
            !isLevel(start.height, last_.height)) {
            if (piece.first > 0)
                keep(last_);
            keep(last_ = start);
        }
        // Along a line the ground is a parabola, whose chords sag by the square of their length.
        const Vec2 way = (piece.line.b - piece.line.a) / (size_ / 2);
        const double sag = std::abs(ground.twist * way.x * way.y) / 4;
        const int steps = static_cast<int>(std::clamp(std::ceil(std::sqrt(sag / (samplingError * size_))), 1.0, 1e3));
        for (int step = 1; step <= steps; ++step) {
            const Vec2 at = step == steps ? piece.line.b : piece.line.at(static_cast<double>(step) / steps);
            pass({at, ground.heightAt(at), cell});
        }
        if (piece.last == 1)
            keep(last_);
    }

    /// Keeps the sample before if no line from the last one kept reaches this one and stays near all those between.
    void pass(const Sample& sample) {
        double run = distance(kept_.at, sample.at);
        if (const double slope = (sample.height - kept_.height) / run; slope < leastSlope_ || slope > mostSlope_) {
            keep(last_);
            run = distance(kept_.at, sample.at);
        }
        leastSlope_ = std::max(leastSlope_, (sample.height - thinningError * size_ - kept_.height) / run);
        mostSlope_ = std::min(mostSlope_, (sample.height + thinningError * size_ - kept_.height) / run);
        last_ = sample;
    }

    void keep(const Sample& sample) {
        kept_ = sample;
        leastSlope_ = -infinity;
        mostSlope_ = infinity;
        Vec2 at = sample.at;
        // A point on a cliff must belong to its own side, or a path that starts there would start on the other.
        if (!isLevel(field_.heightAt(at), sample.height)) {
            const double inside = 4 * field_.edgeBias();
            at = Box{{sample.cell.x * size_, sample.cell.y * size_},
                     {(sample.cell.x + 1) * size_ - inside, (sample.cell.y + 1) * size_ - inside}}
                     .clamp(at);
        }
        points_.push_back(at);
        heights_.push_back(sample.height);
    }

    const Map& map_;
    const Surface& surface_;
    HeightField field_;
    double size_;
    std::vector<Vec2>& points_;
    std::vector<double>& heights_;
    std::size_t count_; ///< Of the given points.
    Sample last_;
    Sample kept_;
    double leastSlope_ = 0; ///< Of the lines from `kept_` that pass near every sample since.
    double mostSlope_ = 0;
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
