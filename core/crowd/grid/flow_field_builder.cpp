#include "grid/flow_field_builder.h"

namespace waywright::detail::grid {
namespace {

/// Calls `visit(x, y)` for the cells of a tile that border on the tile in a direction.
template <class Visit>
void forEachCellFacing(int direction, Visit visit) {
    constexpr int last = tileSide - 1;
    const Cell toward = directions[direction];
    for (int y = toward.y > 0 ? last : 0; y <= (toward.y < 0 ? 0 : last); ++y)
        for (int x = toward.x > 0 ? last : 0; x <= (toward.x < 0 ? 0 : last); ++x)
            visit(x, y);
}

} // namespace

std::shared_ptr<FlowField> FlowFieldBuilder::make(const NavGrid& navGrid, std::span<const int> tiles,
                                                  std::span<const CellIndex> ends, const Charge& charge) {
    // Enough for the front of a large field, and small enough for a processor's cache.
    constexpr std::size_t maxCachedTiles = 256;
    navGrid_ = &navGrid;
    charge_ = &charge;
    for (const Slot& slot : field_)
        slots_.edit(slot.tile) = 0;
    field_.assign(1, {});
    for (const int tile : tiles) {
        slots_.edit(tile) = static_cast<int>(field_.size());
        field_.push_back({tile});
    }
    cache_.resize(std::max(cache_.size(), std::min(std::bit_ceil(tiles.size()), maxCachedTiles)));
    for (CachedSteps& cached : cache_)
        cached.slot = 0;

    costs_.reserve((std::bit_ceil(tiles.size()) + 1) * tileCells);
    costs_.assign(field_.size() * tileCells, unreached);
    for (const CellIndex end : ends) {
        const Cell cell = GridLayout::cellOf(end);
        if (const int slot = slots_[GridLayout::tileOf(cell)]; slot != 0 && navGrid.isOpen(end)) {
            costs_[slot * tileCells + offsetInTile(cell)] = 0;
            enqueue(slot, 0);
        }
    }
    while (!open_.empty()) {
        std::ranges::pop_heap(open_, std::greater());
        const auto [cost, slot] = open_.back();
        open_.pop_back();
        if (cost == field_[slot].queuedAt)
            relaxTile(slot);
    }
    std::shared_ptr<FlowField> made = fieldFor(tiles.size());
    made->assign(tiles, std::span(costs_).subspan(tileCells));
    return made;
}

std::shared_ptr<FlowField> FlowFieldBuilder::fieldFor(std::size_t tiles) {
    constexpr std::size_t maxPooledTiles = 256;
    constexpr std::size_t maxSpareFields = 8;
    if (tiles <= maxPooledTiles)
        return makePooled<FlowField>();
    std::size_t spares = 0;
    std::erase_if(largeFields_, [&](const auto& field) { return isSoleOwner(field) && ++spares > maxSpareFields; });
    for (const std::shared_ptr<FlowField>& field : largeFields_)
        if (isSoleOwner(field) && field->capacity() >= tiles && field->capacity() <= 2 * tiles)
            return field;
    // The spare room lets it serve again for a field that is a little larger.
    largeFields_.insert(largeFields_.begin(), makePooled<FlowField>());
    largeFields_.front()->reserve(tiles + tiles / 4);
    return largeFields_.front();
}

std::shared_ptr<const FlowField> FlowFieldBuilder::makeForAgent(const CrowdState& crowd, const SolverAgent& agent,
                                                                std::span<const int> tiles,
                                                                std::span<const CellIndex> ends) {
    const NavGrid& navGrid = crowd.navGridOf(agent);
    const StampedDensity& standing = crowd.occupancy().standing;
    const Traffic& traffic = crowd.traffic();
    const float trafficWeight = crowd.trafficWeight();
    const auto charge = [&](std::size_t place, TileCharges& charges) {
        const Cell corner = GridLayout::cornerOf(tiles[place]);
        for (int y = 0; y < tileSide; ++y) {
            const CellIndex first = GridLayout::indexOf({corner.x, corner.y + y});
            const NavGrid::CellInfo* cells = &navGrid.at(first);
            const Traffic::Flow* flows = &traffic.flowAt(first);
            const std::uint16_t* routeEnds = &traffic.endsAt(first);
            const std::array densities = standing.row<tileSide>(first);
            for (int x = 0, cell = y * tileSide; x < tileSide; ++x, ++cell) {
                charges.tolls[cell] = crowd.densityWeight * densities[x] +
                                      (routeEnds[x] != 0 ? trafficWeight * navGrid.costOf(cells[x]) : 0);
                const Traffic::Penalty penalty = Traffic::penaltyOf(flows[x], cells[x].isNarrow, trafficWeight);
                for (int direction = 0; direction < 4; ++direction)
                    charges.traffic[direction][cell] = penalty.against[direction];
            }
        }
    };
    // Tracing the route needs the charges again, so the reference to them must outlive make().
    const Charge lastingCharge = charge;
    std::shared_ptr<FlowField> flowField = make(navGrid, tiles, ends, lastingCharge);
    flowField->start = agent.cell;
    traceRoute(*flowField);
    return flowField;
}

const TileSteps& FlowFieldBuilder::stepsOf(int slot) {
    CachedSteps& cached = cache_[slot & (cache_.size() - 1)];
    if (std::exchange(cached.slot, slot) != slot) {
        TileCharges charges;
        (*charge_)(slot - 1, charges);
        cached.steps.read(*navGrid_, field_[slot].tile, charges);
    }
    return cached.steps;
}

void FlowFieldBuilder::enqueue(int slot, float cost) {
    if (cost >= field_[slot].queuedAt)
        return;
    field_[slot].queuedAt = cost;
    open_.emplace_back(cost, slot);
    std::ranges::push_heap(open_, std::greater());
}

void FlowFieldBuilder::relaxTile(int slot) {
    const float minStep = navGrid_->cheapest();
    // Gains this small are not worth another visit. Moves are chosen with more noise than this.
    const float tolerance = minStep / 256;
    float* own = &costs_[slot * tileCells];
    TileWindow window;
    for (int y = 0; y < tileSide; ++y)
        std::copy_n(own + y * tileSide, tileSide, &window.at(0, y));
    std::array<int, 8> neighbours{};
    for (int direction = 0; direction < stay; ++direction) {
        const int tile = layout_.neighbourTile(field_[slot].tile, direction);
        neighbours[direction] = tile < 0 ? 0 : slots_[tile];
        forEachCellFacing(direction, [&](int x, int y) {
            const Cell beyond = neighbour({x, y}, direction);
            window.at(beyond.x, beyond.y) = costs_[neighbours[direction] * tileCells + offsetInTile(beyond)];
        });
    }
    const TileSteps& steps = stepsOf(slot);
    window.relax(steps, tolerance);

    field_[slot].queuedAt = unreached;
    const bool isFirst = !std::exchange(field_[slot].isRelaxed, true);
    for (int side = 0; side < 4; ++side)
        forEachCellFacing(side, [&](int x, int y) {
            const float cost = window.at(x, y);
            if (!TileWindow::hasFallen(isFirst ? unreached : own[y * tileSide + x], cost, tolerance))
                return;
            // A step that can be taken out of an open cell can be taken back.
            for (const int direction : {side, 4 + side, 4 + (side + 3) % 4}) {
                const Cell beyond = neighbour({x, y}, direction);
                if (steps.costs[direction][y * tileSide + x] == unreached ||
                    !TileWindow::hasFallen(window.at(beyond.x, beyond.y), cost + minStep * lengthOf(direction),
                                           tolerance))
                    continue;
                const bool isPastCorner =
                    beyond.x != (beyond.x & (tileSide - 1)) && beyond.y != (beyond.y & (tileSide - 1));
                if (const int other = neighbours[isPastCorner ? direction : side]; other != 0)
                    enqueue(other, cost);
            }
        });
    for (int y = 0; y < tileSide; ++y)
        std::copy_n(&window.at(0, y), tileSide, own + y * tileSide);
}

void FlowFieldBuilder::traceRoute(FlowField& flowField) {
    for (Cell cell = flowField.start; flowField.covers(cell);) {
        const TileSteps& steps = stepsOf(slots_[GridLayout::tileOf(cell)]);
        const std::array<float, 9> onward = flowField.around(cell);
        int best = stay;
        float lowest = unreached;
        for (int direction = 0; direction < stay; ++direction)
            if (const float cost = onward[direction] + steps.costs[direction][offsetInTile(cell)];
                onward[direction] < onward[stay] && cost < lowest) {
                lowest = cost;
                best = direction;
            }
        if (best == stay)
            break;
        flowField.route.push_back(static_cast<std::uint8_t>(best));
        cell = neighbour(cell, best);
    }
}

} // namespace waywright::detail::grid
