#pragma once

#include <waywright/base/result.h>
#include <waywright/draw/draw_list.h>
#include <waywright/draw/legend.h>
#include <waywright/formats/write_guard.h>

#include <filesystem>

namespace waywright::editor {

/// A part of the world, to be drawn without a display.
struct Picture {
    static constexpr int maxSide = 16384; ///< In pixels.

    draw::Viewport viewport;
    draw::DrawList list;
    std::vector<draw::LegendEntry> legend; ///< Drawn in a strip below the map.
};

/// Refuses a name that does not end in .png or .svg.
Result<> checkPictureName(const std::filesystem::path& path);

/// Writes a PNG or SVG file. It creates an offscreen QGuiApplication, so the program must not have one already.
Result<> savePicture(const Picture& picture, const std::filesystem::path& path, const WriteGuard& guard);

} // namespace waywright::editor
