#pragma once

#include <waywright/map/map.h>

#include <filesystem>

class QWidget;

namespace waywright::editor {

struct ExportChoice {
    SharedList<ExportTarget> kept;      ///< The map's exports, less those that the author told it to forget.
    std::optional<ExportTarget> wanted; ///< Nothing if the dialog was closed.
};

ExportChoice askWhatToExport(QWidget* parent, const Map& map, const std::filesystem::path& mapFile);

} // namespace waywright::editor
