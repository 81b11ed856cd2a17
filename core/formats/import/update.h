#pragma once

#include "import/reading.h"

namespace waywright::formats {

/// These implement ImportedFile::toMap() and ImportedFile::into().
ImportedMap newMapFrom(const Reading& reading, const Source& source);
ImportedMap updatedMap(const Reading& reading, const Source& source, const Map& map, MergeMode mode);

} // namespace waywright::formats
