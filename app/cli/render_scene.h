#pragma once

#include "picture/picture_file.h"

#include <waywright/nav/path.h>

namespace waywright::cli {

struct RenderOptions {
    std::string input;
    std::string output;
    std::vector<std::string> overlays;
    std::string heat;
    std::optional<Place> from;
    std::optional<Place> to;
    PathQuery query{.snap = 0.5, .corridorWidth = 4};
    std::string mode = "fast";
    std::string check;
    std::optional<int> searchStep;
    std::optional<int> frame;
    int since = 0;
    std::string why;
    double storey = 0;
    std::optional<Place> corner;
    std::optional<Place> farCorner;
    int size = 1200;
    bool force = false;
};

/// Loads the input, runs the queries or simulation that the options ask for, and draws the result.
Result<editor::Picture> composePicture(const RenderOptions& options, WriteGuard& guard);

} // namespace waywright::cli
