#pragma once

#include "shell/long_tasks.h"
#include "shell/map_exchange.h"

#include <QStringList>

#include <array>
#include <filesystem>

namespace waywright::editor {

class MainWindow;
class MapPage;
class RecoveryFile;

/// A map that is built into the editor.
struct Example {
    const char* id; ///< The name of its file in maps/, without the extension.
    const char* title;
    const char* shows;
};

inline constexpr std::array examples{
    Example{"harbour-town", "Harbour Town", "Lots, floors, a bridge and a ferry"},
    Example{"market-day", "Market Day", "Patrols, spawners and carts"},
    Example{"dungeon", "Dungeon", "Rooms, corridors and TRA* levels"},
    Example{"courtyard", "Courtyard", "Shapes and narrow gaps"},
    Example{"doorway", "Doorway", "Two crowds and one door"},
    Example{"corners", "Corners", "Agents trade places round a wall"},
};

Result<Map> loadExample(const Example& example);

/// Implements the commands that open and save files. On failure, each tells the user and leaves the maps unchanged.
class MapFiles {
public:
    explicit MapFiles(MainWindow& window);

    void newMap();
    void openMap();
    /// Opens a map or a run, or selects the file's tab if it is already open.
    void open(const std::filesystem::path& file);
    void openExample(const Example& example);
    /// Returns the recent files, newest first.
    QStringList recent() const;
    /// Returns whether the current map was saved.
    bool save();
    bool saveAs();
    /// Replaces the current map with what its file holds now, as one undo step.
    void reload();
    /// Offers to restore each recovery file that a crashed editor left behind.
    void offerRecovered();
    void importMap();
    MapExchange& exchange() { return exchange_; }
    void exportStatistics();
    void saveRun();
    /// Offers to save any changes. Returns whether the map may now be closed.
    bool mayClose(MapPage& page);

private:
    void openRun(const std::filesystem::path& file);
    void restore(const std::shared_ptr<RecoveryFile>& recoveryFile);
    /// Has the run's worker write a file, and reports how that went.
    void writeFromRun(const Output& output,
                      Result<> (*write)(const Timeline&, const std::filesystem::path&, const WriteGuard&));
    bool saveTo(const std::filesystem::path& file);
    std::filesystem::path currentFile() const;
    MapPage* pageOf(const std::filesystem::path& file) const;

    void remember(const std::filesystem::path& file);

    MainWindow& window_;
    LongTasks tasks_;
    MapExchange exchange_;
};

} // namespace waywright::editor
