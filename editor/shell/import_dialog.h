#pragma once

#include <waywright/formats/import.h>

class QWidget;

namespace waywright::editor {

/// Previews an import and lets the author choose how to read the file, which was read as `source` says. Returns the
/// new map, or `into` brought up to date.
std::optional<Map> askHowToImport(QWidget* parent, const Source& source, const ImportedFile& file, const Map* into);

/// Lists them, and asks which side wins. Nothing if the import is called off.
std::optional<MergeMode> askAboutConflicts(QWidget* parent, const ImportedMap& imported);

} // namespace waywright::editor
