#include <waywright/base/text.h>
#include <waywright/nav/search_trace.h>

#include <unordered_map>

namespace waywright {

std::string SearchTrace::describe(std::size_t event) const {
    if (cells.empty())
        return mesh.at(event).text;
    const CellEvent& did = cells.at(event);
    const std::string cell = "cell (" + std::to_string(did.cell.x) + ", " + std::to_string(did.cell.y) + ")";
    if (did.kind == GridSearchEvent::Kind::Excluded)
        return "Passes over " + cell + ", which an agent or an obstacle holds.";
    return (did.kind == GridSearchEvent::Kind::Opened ? "Opens " : "Closes ") + cell + ": F " +
           formatNumber(did.g + did.h, 2) + " = G " + formatNumber(did.g, 2) + " + H " + formatNumber(did.h, 2) +
           ", and G = distance " + formatNumber(did.distanceCost, 2) + " + density " +
           formatNumber(did.densityCost, 2) + ".";
}

void SearchTrace::observe(GridSearchOptions& options, const CostGrid& grid, SurfaceIndex surface) {
    gridSurface = surface;
    options.observer = [this, &grid, density = options.density, weight = options.b,
                        densityCosts =
                            std::unordered_map<std::size_t, double>()](const GridSearchEvent& event) mutable {
        if (cells.size() == maxCellEvents) {
            isCut = true;
            return;
        }
        const std::size_t index = grid.indexOf(event.cell);
        if (event.kind == GridSearchEvent::Kind::Opened && event.cell != event.parent && !density.empty())
            densityCosts[index] = densityCosts[grid.indexOf(event.parent)] + weight * density[index];
        const double densityCost = event.kind == GridSearchEvent::Kind::Excluded ? 0 : densityCosts[index];
        cells.push_back({event, event.g - densityCost, densityCost});
    };
}

} // namespace waywright
