#include "grid/nav_grid.h"

namespace waywright::detail::grid {
namespace {

/// Within these bounds, sums of costs stay well inside the range of a float.
float boundedCost(double cost) {
    return static_cast<float>(std::clamp(cost, 1e-9, 1e12));
}

} // namespace

/// Works out one page of cells from a window of the terrain, which is wider by the reach of what a cell depends on.
class NavGrid::PageMaker {
public:
    PageMaker(const NavGrid& navGrid, Cell corner) : navGrid_(navGrid) {
        const PooledVector<CellIndex>& covered = navGrid.covered_;
        for (int y = -margin; y < pageSide + margin; ++y)
            for (int x = -margin; x < pageSide + margin; ++x) {
                const Cell cell{corner.x + x, corner.y + y};
                CellInfo& info = window_[placeOf(x, y)];
                info.terrain = navGrid.terrain_.terrain(cell);
                info.isCovered = !covered.empty() && navGrid.layout_.contains(cell) &&
                                 std::ranges::binary_search(covered, GridLayout::indexOf(cell));
                cliffs_[placeOf(x, y)] = static_cast<std::uint8_t>(navGrid.terrain_.cliffsOf(cell));
                if (const auto* wall = info.terrain == noTerrain ? navGrid.freshWalls_.find(cell) : nullptr) {
                    info.isCovered = true;
                    info.exits = wall->exits;
                }
            }
        for (int y = -1; y <= pageSide; ++y)
            for (int x = -1; x <= pageSide; ++x)
                window_[placeOf(x, y)].exits = static_cast<std::uint8_t>(findExits(placeOf(x, y)));
    }

    void fill(CellPage& page) const {
        for (int offset = 0; offset < pageCells; ++offset) {
            const int place = placeOf(offset % pageSide, offset / pageSide);
            page[offset] = window_[place];
            page[offset].climbs = cliffs_[place] & window_[place].exits & straightExits;
            page[offset].isNarrow = findIsNarrow(place);
        }
        for (int y = 0; y < pageSide; y += tileSide)
            for (int x = 0; x < pageSide; x += tileSide)
                numberRegions(&page[y * pageSide + x]);
    }

private:
    static constexpr int margin = 2;
    static constexpr int side = pageSide + 2 * margin;

    static int placeOf(int x, int y) { return (y + margin) * side + x + margin; }
    static int next(int place, int direction) {
        return place + directions[direction].y * side + directions[direction].x;
    }

    Exits findExits(int place) const {
        const CellInfo& cell = window_[place];
        if (cell.terrain == noTerrain)
            return cell.exits;
        Exits exits = 0;
        for (int direction = 0; direction < 4; ++direction) {
            const CellInfo& other = window_[next(place, direction)];
            if (cell.isCovered ? other.terrain != noTerrain : isOpen(other))
                exits |= 1U << direction;
        }
        const Exits level = exits & ~Exits{cliffs_[place]};
        if (navGrid_.climbCost_ == unreached)
            exits = level;
        if (navGrid_.moves_ == GridMoves::Eight && !cell.isCovered)
            for (int direction = 4; direction < stay; ++direction) {
                const Exits sides = 1U << firstSide(direction) | 1U << secondSide(direction);
                const Exits sidesBack = 1U << opposite(firstSide(direction)) | 1U << opposite(secondSide(direction));
                const int other = next(place, direction);
                if ((level & sides) == sides && isOpen(window_[other]) && (cliffs_[other] & sidesBack) == 0)
                    exits |= 1U << direction;
            }
        return exits;
    }

    bool findIsNarrow(int place) const {
        int exitCount = 0;
        for (Exits exits = window_[place].exits; exits != 0 && exitCount <= 2; exits &= exits - 1)
            exitCount += std::has_single_bit(window_[next(place, std::countr_zero(exits))].exits) ? 0 : 1;
        return exitCount <= 2;
    }

    /// `corner` points at the tile's first cell in a page.
    static void numberRegions(CellInfo* corner) {
        std::array<bool, tileCells> isNumbered{};
        std::uint8_t regionCount = 0;
        const auto claim = [&](Cell cell) { return !std::exchange(isNumbered[cell.y * tileSide + cell.x], true); };
        for (int offset = 0; offset < tileCells; ++offset) {
            const Cell seed{offset % tileSide, offset / tileSide};
            if (!isOpen(corner[seed.y * pageSide + seed.x]) || !claim(seed))
                continue;
            std::array<Cell, tileCells> cells{seed};
            for (int done = 0, count = 1; done < count; ++done) {
                CellInfo& info = corner[cells[done].y * pageSide + cells[done].x];
                info.region = regionCount;
                forEachExit(info.exits & straightExits, [&](int direction) {
                    const Cell cell = neighbour(cells[done], direction);
                    if (CellRange{0, 0, tileSide, tileSide}.contains(cell) && claim(cell))
                        cells[count++] = cell;
                });
            }
            ++regionCount;
        }
    }

    const NavGrid& navGrid_;
    std::array<CellInfo, std::size_t{side} * side> window_;
    std::array<std::uint8_t, std::size_t{side} * side> cliffs_{};
};

NavGrid::NavGrid(const GridLayout& layout, GridMoves moves, const CostGrid& terrain)
    : layout_(layout), moves_(moves), terrain_(terrain), cells_(layout.pageCount()), regions_(layout.pageCount()) {
    readCosts();
}

PooledVector<int> NavGrid::setTerrain(const CostGrid& terrain) {
    PooledVector<int> changed;
    terrain.forEachDifference(terrain_, [&](Cell cell) {
        if (changed.empty() || changed.back() != GridLayout::tileOf(cell))
            changed.push_back(GridLayout::tileOf(cell));
    });
    terrain_ = terrain;
    readCosts();
    forget(changed);
    return changed;
}

PooledVector<int> NavGrid::setCovered(const PooledVector<CellIndex>& covered) {
    assert(std::ranges::is_sorted(covered));
    PooledVector<int> changed;
    std::ranges::set_symmetric_difference(covered_, covered, std::back_inserter(changed));
    covered_ = covered;
    for (int& item : changed)
        item = GridLayout::tileOf(GridLayout::cellOf(item));
    forget(changed);
    return changed;
}

void NavGrid::setFreshWalls(FreshWalls walls) {
    PooledVector<int> changed;
    for (const FreshWalls* these : {&freshWalls_, &walls})
        for (const FreshWalls::Wall& wall : these->all())
            if (changed.empty() || changed.back() != GridLayout::tileOf(wall.cell))
                changed.push_back(GridLayout::tileOf(wall.cell));
    freshWalls_ = std::move(walls);
    fullExits_.clear();
    forget(changed);
}

void NavGrid::setFullExits(const PooledVector<CellIndex>& exits) {
    fullExits_ = exits;
    findStepsToOpen();
}

float NavGrid::stepCost(CellIndex from, int direction) const {
    const float level = lengthOf(direction) * (cost(from) + cost(GridLayout::step(from, direction))) / 2;
    return (climbs(from) >> direction & 1U) != 0 ? withClimb(level) : level;
}

float NavGrid::stepsToOpen(CellIndex index) const {
    if (isOpen(index))
        return std::ranges::binary_search(fullExits_, index) ? unreached : 0;
    const auto found = stepsToOpen_.find(index);
    return found == stepsToOpen_.end() ? unreached : found->second;
}

const Region& NavGrid::region(RegionId id) const {
    const Cell corner = GridLayout::cornerOf(tileOf(id));
    const CellIndex index = GridLayout::indexOf(corner);
    const RegionPage* found = regions_.find(layout_.pageOf(index));
    const RegionPage& page = found ? *found : makeRegions(index);
    const int tile = corner.y % pageSide / tileSide * (pageSide / tileSide) + corner.x % pageSide / tileSide;
    return page.regions[page.firstRegions[tile] + id % maxRegionsPerTile];
}

std::size_t NavGrid::bytes() const {
    std::size_t bytes = sizeof *this + 2 * layout_.pageCount() * sizeof(void*) + freshWalls_.all().size_bytes();
    cells_.forEach([&](const CellPage& page) { bytes += sizeof page; });
    regions_.forEach([&](const RegionPage& page) {
        bytes += sizeof page + page.regions.capacity() * sizeof(Region) + page.links.capacity() * sizeof(RegionId);
    });
    return bytes;
}

void NavGrid::readCosts() {
    for (TerrainIndex terrain = 0; terrain < noTerrain; ++terrain)
        costs_[terrain] = boundedCost(terrain_.costOf(terrain));
    cheapest_ = boundedCost(terrain_.cheapest());
    costs_[noTerrain] = cheapest_; // For the steps out of a fresh wall.
    climbCost_ = terrain_.climbTerrain() == noTerrain ? unreached : boundedCost(terrain_.climbCost());
}

void NavGrid::forget(PooledVector<int>& tiles) {
    sortUnique(tiles);
    for (const int tile : tiles)
        for (int direction = 0; direction <= stay; ++direction)
            if (const int other = layout_.neighbourTile(tile, direction); other >= 0) {
                const std::size_t page = layout_.pageOf(GridLayout::indexOf(GridLayout::cornerOf(other)));
                cells_.drop(page);
                regions_.drop(page);
            }
    findStepsToOpen();
}

const NavGrid::CellPage& NavGrid::makeCells(CellIndex index) const {
    auto page = makePooled<CellPage>();
    PageMaker(*this, GridLayout::cornerOfPage(index)).fill(*page);
    return cells_.add(layout_.pageOf(index), std::move(page));
}

const NavGrid::RegionPage& NavGrid::makeRegions(CellIndex index) const {
    auto page = makePooled<RegionPage>();
    const Cell corner = GridLayout::cornerOfPage(index);
    PooledVector<std::size_t> linkEnds;
    PooledVector<Cell> cells;
    for (int tile = 0; tile < tilesPerPage; ++tile) {
        const Cell first{corner.x + tile * tileSide % pageSide, corner.y + tile * tileSide / pageSide * tileSide};
        page->firstRegions[tile] = static_cast<std::uint16_t>(page->regions.size());
        for (int number = 0;; ++number) {
            cells.clear();
            GridLayout::forEachCellOf(GridLayout::tileOf(first), [&](Cell cell) {
                if (const CellInfo& info = at(GridLayout::indexOf(cell)); isOpen(info) && info.region == number)
                    cells.push_back(cell);
            });
            if (cells.empty())
                break;
            addRegion(*page, cells);
            linkEnds.push_back(page->links.size());
        }
    }
    for (std::size_t region = 0, first = 0; region < linkEnds.size(); first = linkEnds[region++])
        page->regions[region].links = std::span(page->links).subspan(first, linkEnds[region] - first);
    return regions_.add(layout_.pageOf(index), std::move(page));
}

void NavGrid::addRegion(RegionPage& page, std::span<const Cell> cells) const {
    const auto firstLink = std::ssize(page.links);
    Vec2 sum;
    float inverseCostSum = 0;
    for (const Cell cell : cells) {
        const CellInfo& info = at(GridLayout::indexOf(cell));
        sum = sum + centreOf(cell, 1);
        inverseCostSum += 1 / costOf(info);
        const bool isOnBorder = (cell.x + 1) % tileSide < 2 || (cell.y + 1) % tileSide < 2;
        forEachExit(isOnBorder ? info.exits : 0, [&](int direction) {
            const Cell next = neighbour(cell, direction);
            if (GridLayout::tileOf(next) == GridLayout::tileOf(cell))
                return;
            if (const RegionId link = regionOf(next);
                std::find(page.links.begin() + firstLink, page.links.end(), link) == page.links.end())
                page.links.push_back(link);
        });
    }
    const Vec2 centroid = sum / static_cast<double>(cells.size());
    // The harmonic mean favours the cheap cells, as a route through the region would.
    page.regions.push_back(
        {std::ranges::min(cells, {}, [&](Cell cell) { return squaredDistance(centreOf(cell, 1), centroid); }),
         static_cast<float>(cells.size()) / inverseCostSum});
}

void NavGrid::findStepsToOpen() {
    exitsFromCover_.clear();
    const auto addExitsOf = [&](CellIndex index) {
        forEachExit(exits(index), [&](int direction) {
            if (const CellIndex next = GridLayout::step(index, direction); isOpen(next))
                exitsFromCover_.push_back(next);
        });
    };
    std::ranges::for_each(covered_, addExitsOf);
    for (const FreshWalls::Wall& wall : freshWalls_.all())
        addExitsOf(GridLayout::indexOf(wall.cell));
    sortUnique(exitsFromCover_);

    stepsToOpen_.clear();
    PooledVector<CellIndex> reached;
    std::ranges::set_difference(exitsFromCover_, fullExits_, std::back_inserter(reached));
    for (std::size_t done = 0; done < reached.size(); ++done) {
        const CellIndex index = reached[done];
        const float steps = stepsToOpen(index) + 1;
        for (int direction = 0; direction < 4; ++direction)
            if (const CellIndex from = GridLayout::step(index, opposite(direction));
                isCovered(from) && (exits(from) >> direction & 1U) != 0 && stepsToOpen_.emplace(from, steps).second)
                reached.push_back(from);
    }
}

} // namespace waywright::detail::grid
