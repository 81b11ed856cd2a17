#pragma once

#include <waywright/base/result.h>
#include <waywright/crowd/crowd_settings.h>
#include <waywright/formats/write_guard.h>
#include <waywright/map/map.h>

#include <filesystem>
#include <vector>

namespace waywright {

/// A change made during a run.
struct RunEdit {
    std::int64_t frame = 0;
    double fraction = 0; ///< How far into the step after that frame.
    Map map;
    std::vector<std::string> locked; ///< The portals that are closed to everyone from here on.

    bool operator==(const RunEdit&) const = default;
};

/// All that it takes to run a crowd again, and to tell whether it goes the same way.
struct Recording {
    Map map;
    CrowdSettings settings;
    std::vector<RunEdit> edits;        ///< In the order in which they were made.
    std::vector<std::uint64_t> hashes; ///< One for each frame, from frame 0.

    /// The map after the last edit.
    const Map& lastMap() const { return edits.empty() ? map : edits.back().map; }
    bool operator==(const Recording&) const = default;
};

inline constexpr std::string_view recordingExtension = ".wwrun";

struct LoadedRecording {
    Recording recording;
    bool isCutOff = false; ///< It holds the frames up to the last whole one, and a warning says so.
    std::vector<std::string> warnings;
};

Result<LoadedRecording> loadRecording(const std::filesystem::path& path);
Result<> saveRecording(const Recording& recording, const std::filesystem::path& path, const WriteGuard& guard = {});

} // namespace waywright
