#pragma once

#include <waywright/replay/timeline.h>

namespace waywright::cli {

struct RecordedRun {
    Timeline timeline;
    bool isCutOff = false;
};

/// Loads a run, prints its warnings, replays it and winds back to `frame`, if one is given.
Result<RecordedRun> openRun(const std::string& file, std::optional<int> frame);

} // namespace waywright::cli
