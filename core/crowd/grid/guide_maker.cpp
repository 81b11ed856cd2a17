#include "guide_maker.h"

namespace waywright::detail::grid {
namespace {

/// Where a step from a cell of a tile lands.
struct Landing {
    std::uint8_t tileDirection;
    std::uint8_t offset;
};

constexpr auto landings = [] {
    std::array<std::array<Landing, 8>, tileCells> table{};
    for (int offset = 0; offset < tileCells; ++offset)
        for (int direction = 0; direction < stay; ++direction) {
            const Cell cell = beside({offset % tileSide + tileSide, offset / tileSide + tileSide}, direction);
            table[offset][direction] = {
                static_cast<std::uint8_t>(directionBetween({1, 1}, {cell.x / tileSide, cell.y / tileSide})),
                static_cast<std::uint8_t>(cell.y % tileSide * tileSide + cell.x % tileSide)};
        }
    return table;
}();

} // namespace

std::shared_ptr<const Guide> GuideMaker::make(const Throng& throng, const Walker& walker, const Band& band) {
    layOut(throng, walker, band);
    const auto nodeOf = [&](Cell cell) {
        return slots_[throng.lattice.tileOf(cell)] * tileCells + Guide::offsetOf(cell);
    };
    std::vector<float> costs(nodes_.size(), unreached);
    // The first tile stands for all that is off the band. Nothing beats 0, so the search stays out of it.
    std::fill_n(costs.begin(), tileCells, 0.0F);
    spread(throng.groundOf(walker), costs, nodeOf(band.end));
    std::fill_n(costs.begin(), tileCells, unreached);

    auto guide = std::make_shared<Guide>(throng.lattice, band.tiles, std::move(costs));
    guide->start = walker.cell;
    guide->isPartial = band.end != band.destination;
    for (int node = nodeOf(walker.cell); nodes_[node].onward != stay; node = nodeBeside(node, nodes_[node].onward))
        guide->route.push_back(nodes_[node].onward);
    for (const int tile : band.tiles)
        slots_[tile] = 0;
    return guide;
}

void GuideMaker::layOut(const Throng& throng, const Walker& walker, const Band& band) {
    const Lattice& lattice = throng.lattice;
    const Ground& ground = throng.groundOf(walker);
    const StampField& standing = throng.presence().standing;
    const Traffic& traffic = throng.traffic();
    const float trafficWeight = throng.trafficWeight();
    slots_.resize(lattice.tileCount());
    int slot = 0;
    for (const int tile : band.tiles)
        slots_[tile] = ++slot;
    besides_.resize(slot + 1);
    nodes_.resize(besides_.size() * tileCells);

    for (const int tile : band.tiles) {
        for (int direction = 0; direction <= stay; ++direction) {
            const int other = lattice.tileBeside(tile, direction);
            besides_[slots_[tile]][direction] = other < 0 ? 0 : slots_[other] * tileCells;
        }
        Node* node = &nodes_[slots_[tile] * tileCells];
        lattice.forEachCellOf(tile, [&](Cell cell) {
            const Index index = lattice.indexOf(cell);
            const float cost = ground.cost(index);
            *node++ = {traffic.dragAt(index, ground, trafficWeight), cost / 2,
                       throng.densityWeight * standing.at(cell) + (traffic.isEnd(index) ? trafficWeight * cost : 0),
                       static_cast<std::uint8_t>(ground.exits(index)), static_cast<std::uint8_t>(ground.climbs(index))};
        });
    }
}

int GuideMaker::nodeBeside(int node, int direction) const {
    const Landing landing = landings[static_cast<unsigned>(node) % tileCells][direction];
    return besides_[static_cast<unsigned>(node) / tileCells][landing.tileDirection] + landing.offset;
}

void GuideMaker::spread(const Ground& ground, std::vector<float>& costs, int end) {
    // Keeps a step from being lost in rounding, which would leave a cell with no lower neighbour.
    constexpr float leastGrowth = 1 + 0x1p-21F;
    const float bucketsPerCost = 1 / ground.cheapest();
    float base = 0;
    const auto enter = [&](Entry entry) {
        const float bucket = (entry.cost - base) * bucketsPerCost;
        (bucket < static_cast<float>(buckets_.size()) ? buckets_[static_cast<int>(bucket)] : beyond_).push_back(entry);
    };
    const auto relax = [&](Entry entry) {
        const float halfCost = nodes_[entry.node].halfCost;
        const float least = entry.cost * leastGrowth;
        Exits exits = nodes_[entry.node].exits;
        for (; exits != 0; exits &= exits - 1) {
            const int direction = std::countr_zero(exits);
            const int other = nodeBeside(entry.node, direction);
            Node& node = nodes_[other];
            const int back = opposite(direction);
            const float level = lengthOf(back) * (halfCost + node.halfCost);
            const float step =
                ((node.climbs >> back & 1U) != 0 ? ground.withClimb(level) : level) * (1 + node.drag.on(back));
            const float cost = std::max(entry.cost + step + node.toll, least);
            if (cost < costs[other]) {
                costs[other] = cost;
                node.onward = static_cast<std::uint8_t>(back);
                enter({cost, other});
            }
        }
    };

    costs[end] = 0;
    beyond_.assign(1, {0, end});
    for (std::vector<Entry> waiting; !beyond_.empty(); waiting.clear()) {
        waiting.swap(beyond_);
        base = std::ranges::min(waiting, {}, &Entry::cost).cost;
        for (const Entry entry : waiting)
            enter(entry);
        for (std::vector<Entry>& bucket : buckets_)
            while (!bucket.empty()) {
                const Entry entry = bucket.back();
                bucket.pop_back();
                if (entry.cost == costs[entry.node])
                    relax(entry);
            }
    }
}

} // namespace waywright::detail::grid
