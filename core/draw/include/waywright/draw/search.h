#pragma once

#include <waywright/draw/legend.h>
#include <waywright/draw/posed_map.h>
#include <waywright/nav/search_trace.h>

namespace waywright::draw {

/// A search as it stood after its first `count` events.
void drawSearch(DrawList& list, const PosedMap& posedMap, const SearchTrace& trace, std::size_t count,
                const Viewport& viewport);

std::vector<LegendEntry> legendOf(const SearchTrace& trace);

/// What a grid search knew of a cell by then, a few words at a time.
std::vector<std::string> describeSearchedCell(const SearchTrace& trace, std::size_t count, Cell cell);

} // namespace waywright::draw
