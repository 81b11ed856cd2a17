#pragma once

#include "bench_maps.h"

namespace waywright::bench {

/// Prints the table of the edits suite that compares a first query with a warm one.
void measureFirstQueries(const BenchMap& grid);

} // namespace waywright::bench
