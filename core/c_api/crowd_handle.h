#pragma once

#include "bridge.h"

#include <waywright/crowd/crowd.h>

struct ww_crowd {                               // NOLINT(readability-identifier-naming): the C API names it.
    std::unique_ptr<waywright::JobSystem> jobs; ///< It outlives the crowd, which points to it.
    waywright::Crowd own;
    waywright::EngineFrame frame;
};
