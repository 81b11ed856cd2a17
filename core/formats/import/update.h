#pragma once

#include "import/parsed_source.h"

namespace waywright::formats {

/// These implement ImportedFile::toMap() and ImportedFile::into().
ImportedMap newMapFrom(const ParsedSource& parsed, const Source& source);
ImportedMap updatedMap(const ParsedSource& parsed, const Source& source, const Map& map, MergeMode mode);

} // namespace waywright::formats
