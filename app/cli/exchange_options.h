#pragma once

#include "command.h"

#include <waywright/formats/import.h>

namespace waywright::cli {

/// How to read another tool's file.
struct ImportOptions {
    void addTo(const Command& command);
    /// Also the options that act on what an import chose.
    void addWithActionsTo(const Command& command);
    bool areGiven() const { return given != Source{} || !zero.empty() || confirms || keepsForProject; }
    /// The remembered source with these options laid over it.
    Source over(Source remembered) const;

    Source given;
    std::string zero;
    bool confirms = false;
    bool keepsForProject = false;
};

/// Prints the warnings, the conflicts and the guesses that are still open.
void reportImport(const std::string& file, const ImportedMap& imported, MergeMode mode);
/// Reads the source, makes a map of it or brings `into` up to date, and reports.
Result<Map> runImport(const Source& source, const ImportOptions& options, const Map* into = nullptr,
                      MergeMode mode = MergeMode::KeepEdits);

void addExportOptions(const Command& command, ExportTarget& target);
std::string listExportFormats();
/// Exports, and prints the notes and losses.
Result<> runExport(const Map& map, const ExportTarget& target, const WriteGuard& guard);

} // namespace waywright::cli
