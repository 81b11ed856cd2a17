#pragma once

#include "bench_maps.h"

namespace waywright::bench {

/// Each prints its tables, in Markdown.
void benchPaths(const std::vector<BenchMap>& maps);

} // namespace waywright::bench
