#pragma once

#include "import/reading.h"

namespace waywright::formats {

/// As ImportedFile::into(), with a world of the file's size if `isNew`.
LoadedMap buildMap(const Reading& reading, const Source& source, Map map, bool isNew);

} // namespace waywright::formats
