#pragma once

#include "bench_maps.h"
#include "support/results.h"

namespace waywright::bench {

/// Defining one at namespace scope adds it to the program.
struct Suite {
    using Run = void (*)(const std::vector<BenchMap>&);

    /// `job` prints its tables, in Markdown.
    Suite(std::string_view suiteName, std::string_view suiteSummary, Run job);

    std::string_view name;
    std::string_view summary;
    Run run;
};

} // namespace waywright::bench
