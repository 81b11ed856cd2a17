#pragma once

#include <waywright/draw/legend.h>
#include <waywright/draw/posed_map.h>
#include <waywright/nav/search_trace.h>

namespace waywright::draw {

/// Draws the state of a search after its first `count` events.
void drawSearch(DrawList& list, const PosedMap& posedMap, const SearchTrace& trace, std::size_t count,
                const Viewport& viewport);

std::vector<LegendEntry> legendOf(const SearchTrace& trace);

/// Returns short phrases with a cell's state and costs after the first `count` events of a grid search.
std::vector<std::string> describeSearchedCell(const SearchTrace& trace, std::size_t count, Cell cell);

} // namespace waywright::draw
