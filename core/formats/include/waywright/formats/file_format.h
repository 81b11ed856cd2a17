#pragma once

#include <waywright/formats/write_guard.h>

namespace waywright {

namespace formats {
class ParsedSource;
}
namespace exports {
struct Job;
}

/// A row of the table of formats in core/formats/registry.cpp. A function is null if the format lacks that ability.
/// They throw formats::Refusal, so programs call loadMap(), saveMap() and exportMap() instead.
struct FileFormat {
    std::string id; ///< The value of ExportTarget::format and `--format`. It is empty unless the row is an export.
    std::string name;
    std::vector<std::string> extensions; ///< In lower case, each with its dot.

    Map (*read)(const std::filesystem::path&, std::vector<std::string>& warnings) = nullptr;
    std::string (*write)(const Map&, const std::filesystem::path&, std::vector<std::string>& notes) = nullptr;
    void (*importer)(const Source&, formats::ParsedSource&) = nullptr;
    std::string importName; ///< Its name in the message that lists what can be imported, unless another row has it.
    std::string (*exporter)(exports::Job&) = nullptr; ///< An export without one is written by saveMap().

    OutputKind kind = OutputKind::Grid;
    Output (*sidecar)(const std::filesystem::path&) = nullptr; ///< Names a second file that goes with the first.
    std::string (*writeSidecar)(const Map&) = nullptr;         ///< For saveMap(). An exporter fills in Job::sidecar.

    bool lossless = false;          ///< Whether the file holds all of a map.
    bool isForOneAgentType = false; ///< Whether an export is made for one agent type.
    bool hasPolygons = false;       ///< Whether previewExport() can show it.
    std::optional<double> scale;    ///< The default output units per map unit. It is unset if no scale applies.
    bool isScalePerCell = false;    ///< Whether that default is per cell instead, as a tile's pixels are.

    /// The files that are written for this name: the file itself, then any sidecar.
    Outputs outputs(const std::filesystem::path& file) const;
};

/// The formats that loadMap() reads, Waywright's own first.
const std::vector<FileFormat>& mapFormats();
/// The formats that exportMap() writes.
const std::vector<FileFormat>& exportFormats();
/// The one of mapFormats() that has the file's extension, in upper or lower case, or null.
const FileFormat* formatOf(const std::filesystem::path& path);

} // namespace waywright
