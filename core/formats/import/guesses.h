#pragma once

#include "import/reading.h"

namespace waywright::formats {

/// Classifies each value, and the fill: by the file's properties first, then by names, then by what the layers cover.
void judgeValues(Reading& reading);

} // namespace waywright::formats
