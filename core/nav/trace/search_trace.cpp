#include <waywright/base/text.h>
#include <waywright/nav/search_trace.h>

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

} // namespace waywright
