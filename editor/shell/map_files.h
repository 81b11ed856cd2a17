#pragma once

#include "shell/examples.h"
#include "shell/long_tasks.h"
#include "shell/map_exchange.h"

#include <QStringList>

#include <filesystem>

namespace waywright::editor {

class MainWindow;
class MapPage;
class SideFile;

/// Takes a window's maps to and from files. Each function tells the user of a failure, and then leaves the maps alone.
class MapFiles {
public:
    explicit MapFiles(MainWindow& window);

    void newMap();
    void openMap();
    /// Goes to the file's tab if it has one.
    void open(const std::filesystem::path& file);
    void openExample(const Example& example);
    /// The latest first.
    QStringList recent() const;
    /// Returns whether the current map was saved.
    bool save();
    bool saveAs();
    /// Replaces the current map with what its file holds now, as one undo step.
    void reload();
    /// Asks about each map whose editor stopped with unsaved changes.
    void offerRecovered();
    void importMap();
    MapExchange& exchange() { return exchange_; }
    void exportStatistics();
    void saveRun();
    /// Offers to save any changes. Returns whether the map may now be closed.
    bool mayClose(MapPage& page);

private:
    void openRun(const std::filesystem::path& file);
    void restore(const std::shared_ptr<SideFile>& sideFile);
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
