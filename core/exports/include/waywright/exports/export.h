#pragma once

#include <filesystem>
#include <waywright/base/result.h>
#include <waywright/map/map.h>

namespace waywright {

struct ExportFormat {
    std::string id; ///< What ExportTarget::format calls it.
    std::string name;
    std::vector<std::string> extensions; ///< In lower case, each with its dot.
    bool isForOneAgentType = false;
    std::optional<double> scale; ///< The default, if it takes one.
};

const std::vector<ExportFormat>& exportFormats();

/// The format that a target names, or else the first with its file's extension, which must suit it either way.
Result<const ExportFormat*> findExportFormat(const ExportTarget& target);

/// Writes the file atomically, and returns notes on what its format could not hold and on what the engine needs.
Result<std::vector<std::string>> exportMap(const Map& map, const ExportTarget& target);

/// Adds the target to the map's exports, in place of one for the same file.
void rememberExport(Map& map, ExportTarget target);

} // namespace waywright
