#pragma once

#include "shell/long_tasks.h"

#include <waywright/exports/export.h>

#include <filesystem>

namespace waywright::editor {

class MainWindow;

/// The commands that bring other tools' files in and write engines' files out.
class MapExchange {
public:
    MapExchange(MainWindow& window, LongTasks& tasks) : window_(window), tasks_(tasks) {}

    /// As a new map. Returns whether it was imported.
    bool import(const std::filesystem::path& file);
    void importIntoMap();
    void changeMapping();
    void importAgain();

    void exportMap();
    void exportAgain();
    /// Those that ask for it. Only failures interrupt.
    void exportOnSave();
    /// After a save under another name: the exports that the user trusted stay trusted.
    void carryTrust(const std::filesystem::path& earlierFile);

private:
    std::optional<Map> preview(const Source& source, const Map* into);
    void importInto(const Source& source);
    void edit(const std::string& name, Map map);
    /// An edit that catches up with the sources.
    void importEdit(const std::string& name, Map map);
    /// Nothing if it was cancelled. It tells the user of that, and of a failure.
    std::optional<Result<ExportReport>> write(const ExportTarget& target, const WriteGuard& guard);
    /// None for a target that cannot be exported, which write() then explains.
    Outputs outputsOf(const ExportTarget& target) const;
    /// Those of the saved exports that may be written, each with its guard.
    std::vector<std::pair<ExportTarget, WriteGuard>> permittedExports(bool onSaveOnly);
    void showLosses(const ExportTarget& target, const ExportReport& report);
    void writeSaved(bool onSaveOnly);

    MainWindow& window_;
    LongTasks& tasks_;
};

} // namespace waywright::editor
