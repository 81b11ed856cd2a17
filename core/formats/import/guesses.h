#pragma once

#include "import/reading.h"

namespace waywright::formats {

/// Gives each value, and the fill, a verdict: from what the file states, then from names, then from what layers cover.
void judgeValues(Reading& reading);

} // namespace waywright::formats
