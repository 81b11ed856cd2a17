#pragma once

#include <waywright/formats/import.h>

#include <QFormLayout>

namespace waywright::editor {

/// Adds a form row for each reading option of this kind of file. A row updates `source` and then calls `readAgain`.
void addReadingOptions(QFormLayout& form, const ImportedFile& file, Source& source,
                       const std::function<void()>& readAgain);

} // namespace waywright::editor
