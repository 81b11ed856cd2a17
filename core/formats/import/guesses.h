#pragma once

#include "import/parsed_source.h"

namespace waywright::formats {

/// Classifies each value, and the fill: by the file's properties first, then by names, then by what the layers cover.
void classifyValues(ParsedSource& parsed);

} // namespace waywright::formats
