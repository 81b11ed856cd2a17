#pragma once

#include <waywright/navmesh/tri_mesh.h>
#include <waywright/navmesh/world_layout.h>

namespace waywright::detail {

/// A place on a Roadmap at which a disc's path may bend.
struct RoadmapNode {
    enum class Kind : std::uint8_t {
        Border,   ///< A Steiner point on a border between two costs.
        Corner,   ///< One radius away from a wall's corner.
        Endpoint, ///< Where the agent stands to use a portal.
    };
    /// The stretch of border that leads to a neighbouring node.
    struct Piece {
        float x = 0;
        float y = 0;
        float length = 0;
        float rate = 0; ///< The cost per unit of length along it, which is that of its cheaper side.

        Vec2 step() const { return {x, y}; }
    };

    /// Whether it lies between two pieces of one straight border.
    bool isOnStraight() const {
        return pieces.size() == 2 &&
               std::abs(cross(pieces[0].step(), pieces[1].step())) <= 1e-6 * pieces[0].length * pieces[1].length;
    }

    // These two take a line that arrives at the node, and its length.

    /// Whether no cheapest path needs the line: it arrives at a slant that a neighbour serves as well, or it does not
    /// go round the corner. `weight` is the cost of the ground under it, and `spacing` is the roadmap's.
    bool isRedundant(Vec2 line, double run, double weight, double spacing) const {
        if (kind == Kind::Corner)
            return -(outward[0] * line.x + outward[1] * line.y) > steepestTangent * run + 0.7 * spacing;
        // Where three borders meet, a piece may lie behind another.
        if (pieces.size() > 2)
            return false;
        for (const Piece& piece : pieces) {
            // The neighbour's own line may follow a border, and so have no discount to cover this one.
            if (run < 2 * piece.length && std::abs(cross(line, piece.step())) > 1e-6 * run * piece.length)
                continue;
            const double left = weight * run - (1 - slantAllowance) * piece.rate * piece.length;
            if (left > 0 && weight * weight * squaredLength(line + piece.step()) <= left * left)
                return true;
        }
        return false;
    }

    /// Returns how much length a path along the line may lose by crossing the border here, and not between two nodes.
    double sagOf(Vec2 line, double run) const {
        double sag = 0;
        double aside = 0;
        for (const Piece& piece : pieces)
            if (run > 3 * piece.length)
                aside = std::max(aside, std::abs(cross(line, piece.step())));
            else
                sag = std::max(sag, (run + length(line + piece.step())) / 2 - length(line + piece.step() / 2));
        return aside > 0 ? std::max(sag, aside * aside / (8 * run * run * run)) : sag;
    }

    /// The share of a piece's cost that may be lost by dropping a line that nearly follows the border.
    static constexpr double slantAllowance = 0.015;
    /// The sine of half the angle between a corner's nodes, with some to spare.
    static constexpr double steepestTangent = 0.5;

    Vec2 at;
    std::span<const Piece> pieces{};
    std::array<float, 2> outward{}; ///< From a Corner's wall, with unit length.
    EndpointId endpoint = none;
    std::uint16_t surface = 0;
    Kind kind = Kind::Border;
};

} // namespace waywright::detail
