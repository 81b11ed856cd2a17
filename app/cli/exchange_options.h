#pragma once

#include <waywright/formats/import.h>

#include "command.h"

namespace waywright::cli {

/// How to read another tool's file.
struct ImportOptions {
    void addTo(const Command& command);
    bool areGiven() const { return given != Source{} || !zero.empty(); }
    /// The remembered source with these options laid over it.
    Source over(Source remembered) const;

    Source given;
    std::string zero;
};

/// Reads the source, makes a map of it or brings `into` up to date, and prints the warnings.
Result<Map> runImport(const Source& source, const Map* into);

void addExportOptions(const Command& command, ExportTarget& target);
std::string listExportFormats();
/// Exports, and prints the notes and losses.
Result<> runExport(const Map& map, const ExportTarget& target, const WriteGuard& guard);

} // namespace waywright::cli
