#pragma once

#include "import/reading.h"

namespace waywright::formats {

/// Fills in what each value most likely stands for, and the fill, from names and from how much each layer covers.
void guessMeanings(Reading& reading);

} // namespace waywright::formats
