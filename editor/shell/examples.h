#pragma once

#include <waywright/base/result.h>
#include <waywright/map/map.h>

#include <array>

namespace waywright::editor {

/// A map that is built into the editor.
struct Example {
    const char* id; ///< The name of its file in maps/, without the extension.
    const char* title;
    const char* shows;
};

inline constexpr std::array examples{
    Example{"harbour-town", "Harbour Town", "Lots, floors, a bridge and a ferry"},
    Example{"market-day", "Market Day", "Patrols, spawners and carts"},
    Example{"dungeon", "Dungeon", "Rooms, corridors and TRA* levels"},
    Example{"courtyard", "Courtyard", "Shapes and narrow gaps"},
    Example{"doorway", "Doorway", "Two crowds and one door"},
    Example{"corners", "Corners", "Agents trade places round a wall"},
};

Result<Map> loadExample(const Example& example);

} // namespace waywright::editor
