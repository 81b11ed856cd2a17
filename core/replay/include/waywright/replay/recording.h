#pragma once

#include <waywright/base/result.h>
#include <waywright/crowd/crowd_settings.h>
#include <waywright/formats/write_guard.h>
#include <waywright/map/map.h>

#include <filesystem>
#include <vector>

namespace waywright {

/// An edit to the map or its locks that was made during a run.
struct RunEdit {
    std::int64_t frame = 0;
    double fraction = 0; ///< How far into the step after `frame` it was made, in [0, 1).
    Map map;
    std::vector<std::string> locked; ///< The portals that are locked for everyone from then on.

    bool operator==(const RunEdit&) const = default;
};

/// The contents of a .wwrun file: the inputs that replay a crowd, and hashes that detect when the replay diverges.
struct Recording {
    Map map;
    CrowdSettings settings;
    std::vector<RunEdit> edits;        ///< In the order in which they were made.
    std::vector<std::uint64_t> hashes; ///< A FrameSummary::hash for each frame, from frame 0.

    /// The map after the last edit.
    const Map& lastMap() const { return edits.empty() ? map : edits.back().map; }
    bool operator==(const Recording&) const = default;
};

inline constexpr std::string_view recordingExtension = ".wwrun";
inline constexpr std::string_view recordingFormatName = "waywright-run"; ///< The header's "format" field.
inline constexpr int recordingFormatVersion = 1; ///< The newest version, which saveRecording() writes.

struct LoadedRecording {
    Recording recording;
    bool isCutOff = false; ///< The file was truncated, so the recording ends at its last whole frame.
    std::vector<std::string> warnings;
};

Result<LoadedRecording> loadRecording(const std::filesystem::path& path);
Result<> saveRecording(const Recording& recording, const std::filesystem::path& path, const WriteGuard& guard = {});

} // namespace waywright
