#pragma once

#include "tools/tool.h"

namespace waywright::editor {

/// These tools act on the topmost background image under the pointer.
extern const Tool moveBackgroundTool, scaleBackgroundTool;

} // namespace waywright::editor
