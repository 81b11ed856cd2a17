#pragma once

#include <waywright/formats/import.h>

#include <QFormLayout>

namespace waywright::editor {

/// Adds a row for each choice in how to read this kind of file. A row changes the source, then calls `readAgain`.
void addReadingOptions(QFormLayout& form, const ImportedFile& file, Source& source,
                       const std::function<void()>& readAgain);

} // namespace waywright::editor
