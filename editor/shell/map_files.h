#pragma once

#include <filesystem>

namespace waywright::editor {

class MainWindow;
class MapPage;

/// Takes a window's maps to and from files. Each function tells the user of a failure, and then leaves the maps alone.
class MapFiles {
public:
    explicit MapFiles(MainWindow& window) : window_(window) {}

    void newMap();
    void openMap();
    /// Goes to the file's tab if it has one.
    void open(const std::filesystem::path& file);
    /// Returns whether the current map was saved.
    bool save();
    bool saveAs();
    void exportMap();
    void exportStatistics();
    /// Offers to save any changes. Returns whether the map may now be closed.
    bool mayClose(MapPage& page);

private:
    bool saveTo(const std::filesystem::path& file);
    std::filesystem::path currentFile() const;
    MapPage* pageOf(const std::filesystem::path& file) const;

    MainWindow& window_;
};

} // namespace waywright::editor
