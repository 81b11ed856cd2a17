#pragma once

#include "picture/picture_file.h"
#include "render_options.h"

namespace waywright::cli {

/// Works out all that the options ask for, and draws it.
Result<editor::Picture> composePicture(const RenderOptions& options, WriteGuard& guard);

} // namespace waywright::cli
