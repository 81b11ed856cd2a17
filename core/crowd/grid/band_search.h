#pragma once

#include "throng.h"

namespace waywright::detail::grid {

/// The tiles that a guide will cover.
struct Band {
    Cell destination; ///< The goal, or the nearest cell to it that the agent can reach.
    Cell end;         ///< The destination, or a cell on the way if that takes too many tiles.
    std::vector<int> tiles;
};

/// Finds a way through the ground's parts with A*, and widens it. It holds working memory for one thread.
class BandSearch {
public:
    /// The walker stands on an open cell. The result lasts until the next call.
    const Band& find(const Throng& throng, const Walker& walker, Cell goal, int mostTiles);

private:
    struct Visit {
        std::uint32_t search = 0;
        bool isClosed = false;
        float cost = 0;
        PartId parent = 0;
    };

    Visit& visitOf(PartId part);
    /// Returns whether it reached the goal's part. If not, it has closed every part in reach.
    bool explore(const Throng& throng, const Walker& walker, Cell goal);
    Cell nearestCell(const Lattice& lattice, const Ground& ground, Cell start, Cell goal) const;
    void widen(const Ground& ground, int mostTiles);
    void include(PartId part);

    std::uint32_t search_ = 0;
    std::vector<Visit> visits_;
    std::vector<std::uint32_t> tileSearches_; ///< For each tile, the last search that put it in a band.
    std::vector<std::pair<float, PartId>> open_;
    std::vector<PartId> parts_;
    std::vector<PartId> way_;
    Band band_;
};

} // namespace waywright::detail::grid
