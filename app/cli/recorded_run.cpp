#include "recorded_run.h"

#include "console.h"

namespace waywright::cli {

Result<RecordedRun> openRun(const std::string& file, std::optional<int> frame) {
    const auto loaded = loadRecording(file);
    if (!loaded)
        return loaded.error();
    warnAbout(file, loaded->warnings);
    const auto last = std::ssize(loaded->recording.hashes) - 1;
    if (frame > last)
        return Error{file, "--frame", "the run ends at frame " + std::to_string(last)};
    Progress progress;
    auto timeline = Timeline::replay(loaded->recording, progress);
    if (!timeline)
        return inFile(file, timeline.error());
    if (frame)
        timeline->seek(*frame);
    return RecordedRun{*std::move(timeline), loaded->isCutOff};
}

} // namespace waywright::cli
