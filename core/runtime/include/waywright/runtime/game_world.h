#pragma once

#include <waywright/base/result.h>
#include <waywright/map/engine_frame.h>
#include <waywright/repair/editable_world.h>

#include <filesystem>
#include <string>
#include <string_view>

namespace waywright {

namespace detail {
struct NavFile;
}

/// A baked map that a game loads from a .wwnav file, and can then edit: see EditableWorld. Each edit repairs the
/// navmeshes of every agent type. One thread at a time may change it, and any thread may query its snapshots.
class GameWorld : public EditableWorld {
public:
    /// Fails if the file cannot be read, is damaged, or has a newer version than this runtime reads.
    static Result<GameWorld> load(const std::filesystem::path& path);
    /// Loads a file's contents from memory. The bytes need not outlive the call.
    static Result<GameWorld> fromBytes(std::string_view bytes);

    /// The current state, for a Navigator, a Planner or a Crowd. Later changes do not affect copies of it.
    const World& snapshot() const { return latest(); }
    /// Converts the map's coordinates, which all queries use, to those of the file that the map was imported from.
    const Frame& frame() const;

    /// Converts between the map's world coordinates and the engine's. It changes nothing until setAxes() is called.
    const EngineFrame& engineFrame() const { return engineFrame_; }
    /// Chooses the engine's axes and, optionally, its units per map unit. See EngineFrame::of().
    Result<> setAxes(Axes axes, std::optional<double> scale = {});
    /// Like EngineFrame::placeAt(), but a point that is under all ground gives a place at ground level.
    Place placeAt(Vec3 inEngine, double time = 0) const;

    /// Returns how the world differs from its file, as bytes. Their size depends on what has changed, and not on how
    /// many edits it took.
    std::string saveEdits() const;
    /// Replaces the world's edits with saved ones. Later queries and edits then give exactly what they would have given
    /// on the world that was saved. It fails, and changes nothing, if the bytes are damaged or come from the world of
    /// a different .wwnav file.
    Result<> loadEdits(std::string_view bytes);

private:
    explicit GameWorld(const detail::NavFile& file);

    std::shared_ptr<const detail::NavFile> file_; ///< As it was loaded.
    EngineFrame engineFrame_;
};

} // namespace waywright
