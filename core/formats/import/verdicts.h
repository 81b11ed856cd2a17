#pragma once

#include "import/file_facts.h"

namespace waywright::formats {

/// What one value becomes: by what the file states of it, then of its layer or tileset, then by names.
Verdict verdictOf(const Reading& reading, const FileFacts& file, ValueRef value);

} // namespace waywright::formats
