#pragma once

#include "shell/long_tasks.h"

#include <waywright/exports/export.h>

#include <filesystem>

namespace waywright::editor {

class MainWindow;
class OpenMap;

/// Implements the import and export commands.
class MapExchange {
public:
    MapExchange(MainWindow& window, LongTasks& tasks) : window_(window), tasks_(tasks) {}

    /// Imports a file as a new map. Returns whether it was imported.
    bool import(const std::filesystem::path& file);
    void importIntoMap();
    void changeMapping();
    void importAgain();

    void exportMap();
    void exportAgain();
    /// Writes the exports that are marked to run at each save.
    void exportOnSave() { writeSaved(true); }
    /// After Save As, copies the user's permissions for export files from the old map file to the new one.
    void copyExportTrust(const std::filesystem::path& earlierFile);

private:
    OpenMap& open() const;
    std::optional<Map> preview(const Source& source, const Map* into);
    void importInto(const Source& source);
    void edit(const std::string& name, Map map);
    /// Applies an imported map as an edit, and marks the source files as up to date.
    void importEdit(const std::string& name, Map map);
    /// Writes one export, or returns nothing if the user cancels. It reports a cancellation or a failure to the user.
    std::optional<Result<ExportReport>> write(const ExportTarget& target, const WriteGuard& guard);
    /// Returns the files that an export would write. The list is empty for an invalid target, which write() explains.
    Outputs outputsOf(const ExportTarget& target) const;
    /// Returns the saved exports that may be written, each with its guard. It asks the user where necessary.
    std::vector<std::pair<ExportTarget, WriteGuard>> permittedExports(bool onSaveOnly);
    void showLosses(const ExportTarget& target, const ExportReport& report);
    void writeSaved(bool onSaveOnly);

    MainWindow& window_;
    LongTasks& tasks_;
};

} // namespace waywright::editor
