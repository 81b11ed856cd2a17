#pragma once

#include <waywright/map/map.h>

#include <filesystem>

class QWidget;

namespace waywright::editor {

struct ExportChoice {
    SharedList<ExportTarget> kept;      ///< The map's saved exports, without those that the user removed.
    std::optional<ExportTarget> wanted; ///< The export to write. Empty if the dialog was cancelled.
};

ExportChoice askWhatToExport(QWidget* parent, const Map& map, const std::filesystem::path& mapFile);

} // namespace waywright::editor
