#pragma once

#include "oracles/free_space.h"

#include <functional>

namespace waywright::oracle {

/// A graph of points a quarter of a unit apart, joined in 48 directions. Every edge is a real move for a disc, at its
/// exact cost, so no cheapest path costs more than the lattice's.
class Lattice {
public:
    Lattice(const FreeSpace& space, double radius);

    /// The points at which the disc fits.
    const std::vector<Vec2>& points() const { return points_; }
    /// Returns the lowest cost from one point to each of them, by Dijkstra's algorithm. `extra` gives a further cost
    /// for a move.
    std::vector<double> costsFrom(std::size_t start, const std::function<double(const Segment&)>& extra = {}) const;

private:
    struct Move {
        std::size_t to;
        double cost;
    };

    std::vector<Vec2> points_;
    std::vector<std::vector<Move>> moves_;
};

} // namespace waywright::oracle
