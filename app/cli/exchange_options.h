#pragma once

#include "command.h"

#include <waywright/formats/import.h>

namespace waywright::cli {

/// The command-line options that say how to import another tool's file.
struct ImportOptions {
    void addTo(const Command& command);
    /// Adds the options of addTo(), and also --confirm and --project.
    void addWithActionsTo(const Command& command);
    bool areGiven() const { return given != Source{} || !zero.empty() || confirms || keepsForProject; }
    /// Returns the map's saved source settings, overridden by these options.
    Source appliedTo(Source remembered) const;

    Source given;
    std::string zero;
    bool confirms = false;
    bool keepsForProject = false;
};

/// Prints the warnings, the conflicts and the guesses that are still open.
void reportImport(const std::string& file, const ImportedMap& imported, MergeMode mode);
/// Imports the source as a new map, or merges it into `into`, and prints the report.
Result<Map> runImport(const Source& source, const ImportOptions& options, const Map* into = nullptr,
                      MergeMode mode = MergeMode::KeepEdits);

void addExportOptions(const Command& command, ExportTarget& target);
std::string listExportFormats();
/// Exports, and prints the notes and losses.
Result<> runExport(const Map& map, const ExportTarget& target, const WriteGuard& guard);

} // namespace waywright::cli
