#pragma once

#include <waywright/map/map.h>

#include <array>
#include <memory>

namespace waywright::detail {

struct AreaCosts;
struct BakedSurface;
struct Roadmap;
struct WorldData;
class ByteReader;
class ByteWriter;

/// Whether a shape blocks every agent and is at most 12 cells across. Landmarks ignore such shapes, so they stay valid
/// while a game adds, moves and removes carving obstacles.
bool isSmallObstacle(const Map& map, const Surface& surface, const Shape& shape);

/// Bakes the world surface without its small obstacles. Returns null if it has none, since the usual meshes then serve.
std::shared_ptr<const BakedSurface> bakeBare(const WorldData& world, const AreaCosts& areaCosts);

/// Whether the surface is an object or lies on one. A game may move those, so landmarks give no bound there.
bool isOnObject(const WorldData& world, SurfaceIndex surface);

/// The ALT heuristic (A*, landmarks, triangle inequality) for searches over the world surface. It stores the cost from
/// eight landmarks near the map's edge to each node of a raster. The difference between two points' costs is a lower
/// bound on the cost between them. A Wavefront uses those bounds. The Roadmap is kept with them, since the same edits
/// make both out of date.
class Landmarks {
public:
    static constexpr std::size_t count = 8;
    using Costs = std::array<float, count>;

    Landmarks() = default;
    /// `bare` is the result of bakeBare().
    Landmarks(const WorldData& world, std::size_t agentType, const std::shared_ptr<const BakedSurface>& bare);
    /// They are not if the world surface is small, or needs no search but TRA*.
    static bool areWorthBuilding(const WorldData& world, std::size_t agentType);

    void encode(ByteWriter& out) const;
    static Landmarks decode(const WorldData& world, const AreaCosts& areaCosts, ByteReader& in);

    /// Returns null if the map has too many borders and corners for one.
    const Roadmap* roadmap() const { return roadmap_.get(); }

    bool empty() const { return nodes_.empty(); }
    /// In map units. Interpolation can be wrong by a part of the cost of walking this far.
    double spacing() const { return 1 / perUnit_; }
    /// The cost that one unit of Costs stands for.
    double quantum() const { return quantum_; }

    /// Interpolates the cost from each landmark. Returns false where the landmarks cannot be reached.
    bool at(Vec2 point, Costs& costs) const {
        const Patch patch = patchAt(point);
        const Node* const top = patch.top;
        const Node* const bottom = top + columns_;
        if (std::max(std::max(top[0][0], top[1][0]), std::max(bottom[0][0], bottom[1][0])) == unreached)
            return false;
        const std::array shares{(1 - patch.across) * (1 - patch.down), patch.across * (1 - patch.down),
                                (1 - patch.across) * patch.down, patch.across * patch.down};
        for (std::size_t index = 0; index < count; ++index)
            costs[index] =
                shares[0] * static_cast<float>(top[0][index]) + shares[1] * static_cast<float>(top[1][index]) +
                shares[2] * static_cast<float>(bottom[0][index]) + shares[3] * static_cast<float>(bottom[1][index]);
        return true;
    }
    /// Returns the most that a landmark's cost changes along a side of the raster cell at this point, in quanta.
    float slopeAt(Vec2 point) const;

private:
    using Node = std::array<std::uint16_t, count>;
    static constexpr std::uint16_t unreached = 0xffff;

    struct Patch {
        const Node* top; ///< The top left of the four nodes round a point.
        float across;
        float down;
    };

    Patch patchAt(Vec2 point) const {
        const Vec2 scaled{std::clamp(point.x * perUnit_, 0.0, columns_ - 1.001),
                          std::clamp(point.y * perUnit_, 0.0, rows_ - 1.001)};
        const int x = static_cast<int>(scaled.x);
        const int y = static_cast<int>(scaled.y);
        return {&nodes_[static_cast<std::size_t>(y) * columns_ + x], static_cast<float>(scaled.x - x),
                static_cast<float>(scaled.y - y)};
    }
    /// The value that the nodes to the left and above suggest, from which a file stores the difference.
    int predict(std::size_t node, std::size_t landmark) const;

    double perUnit_ = 1;
    double quantum_ = 1;
    int columns_ = 0;
    int rows_ = 0;
    std::vector<Node> nodes_;
    std::shared_ptr<const Roadmap> roadmap_;
};

} // namespace waywright::detail
