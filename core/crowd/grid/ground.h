#pragma once

#include "lattice.h"

#include <waywright/nav/grid_search.h>

#include <unordered_map>

namespace waywright::detail::grid {

/// Names a part by its tile and its number within that.
using PartId = std::int32_t;

/// Open cells of one tile that are joined within it. The parts are a coarse graph with the grid's own connections.
struct Part {
    Cell centre; ///< One of its cells.
    float cost = 0;
    std::vector<PartId> links;
};

/// Where one kind of agent can step, given the terrain and the hard obstacles.
class Ground {
public:
    static constexpr int mostPartsInTile = tileCells / 2;

    Ground(const Lattice& lattice, GridMoves moves);

    /// Both return the tiles that changed, and work on those alone.
    std::vector<int> setTerrain(const CostGrid& grid);
    /// The cells under hard obstacles, sorted. An agent can step out of one but not in from the open.
    std::vector<int> setCovered(const std::vector<Index>& covered);

    Exits exits(Index index) const { return spots_[index].exits; }
    const void* addressOf(Index index) const { return &spots_[index]; }
    float cost(Index index) const { return costs_[spots_[index].terrain]; }
    /// The straight exits that climb a cliff.
    Exits climbs(Index index) const { return cliffsAt(index) & exits(index); }
    /// What such a step costs, given what it would on level ground.
    float withClimb(float step) const { return step + static_cast<float>(CostGrid::climbShare) * (climbCost_ - step); }
    float cheapest() const { return cheapest_; }
    bool isOpen(Index index) const { return spots_[index].terrain != noTerrain && !spots_[index].isCovered; }
    bool isCovered(Index index) const { return spots_[index].isCovered; }
    /// Dead ends aside, it has two ways out at most, so agents may be unable to pass there.
    bool isNarrow(Index index) const { return spots_[index].isNarrow; }
    /// The steps from a cell to the nearest open one.
    float stepsToOpen(Index index) const;

    /// For an open cell.
    PartId partOf(Cell cell) const {
        return lattice_.tileOf(cell) * mostPartsInTile + spots_[lattice_.indexOf(cell)].part;
    }
    const Part& part(PartId id) const { return parts_[tileOf(id)][id % mostPartsInTile]; }
    static int tileOf(PartId id) { return id / mostPartsInTile; }

    std::size_t bytes() const {
        return spots_.capacity() * sizeof(Spot) + cliffs_.capacity() + parts_.capacity() * 2 * sizeof(Part) +
               parts_.capacity() * sizeof(std::vector<Part>);
    }

private:
    struct Spot {
        std::uint8_t exits = 0;
        TerrainIndex terrain = noTerrain;
        std::uint8_t part = 0;
        bool isCovered : 1 = false;
        bool isNarrow : 1 = false;
    };

    /// Leaves each tile in the list once.
    void repair(std::vector<int>& tiles);
    Exits cliffsAt(Index index) const { return cliffs_.empty() ? 0 : cliffs_[index]; }
    Exits findExits(Index index) const;
    bool findIsNarrow(Index index) const;
    void findParts(int tile);
    void findLinks(int tile);
    void findWaysOut();

    Lattice lattice_;
    GridMoves moves_;
    std::vector<Spot> spots_;
    std::array<float, noTerrain + 1> costs_{};
    float cheapest_ = 1;
    std::vector<std::uint8_t> cliffs_; ///< The straight directions that cross one. Empty until there has been any.
    float climbCost_ = unreached;
    std::vector<std::vector<Part>> parts_; ///< For each tile.
    std::vector<Index> covered_;
    std::unordered_map<Index, float> stepsToOpen_; ///< For each covered cell that has a way out.
};

} // namespace waywright::detail::grid
