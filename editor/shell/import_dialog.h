#pragma once

#include <waywright/formats/import.h>

class QWidget;

namespace waywright::editor {

/// Previews an import and lets the user choose how to read the file. `file` must have been read with `source`. Returns
/// the new map, or an updated copy of `into`, or nothing if the user cancels.
std::optional<Map> askHowToImport(QWidget* parent, const Source& source, const ImportedFile& file, const Map* into);

/// Lists the conflicts of a re-import, and asks which side wins. Returns nothing if the user cancels.
std::optional<MergeMode> askAboutConflicts(QWidget* parent, const ImportedMap& imported);

} // namespace waywright::editor
