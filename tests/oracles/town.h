#pragma once

#include <waywright/base/random.h>
#include <waywright/map/map.h>
#include <waywright/nav/path.h>

namespace waywright::oracle {

/// A square of blocks between streets and footpaths. Each block has a yard full of crates and two furnished houses
/// of two storeys, each with three doors and two flights of stairs.
struct Town {
    static constexpr int blockCells = 32;

    struct House {
        std::vector<Surface> storeys; ///< The lot, then its upper floor.
        std::vector<Portal> portals;

        Map addedTo(Map other) const;
    };

    explicit Town(int blocksAcross);

    /// There are two to a block.
    House house(std::size_t index) const;

    /// Nine in ten end within 30 cells, and the rest within 200. A fifth end indoors, a fifth are a cyclist's, and a
    /// third lock two doors near their goal. The ends may lie in a wall.
    PathQuery randomQuery(Random& random) const;

    int blocks;
    Map map;
};

} // namespace waywright::oracle
