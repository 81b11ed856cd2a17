#pragma once

#include <waywright/draw/posed_map.h>

#include <set>

namespace waywright::editor {

enum class ThingKind { Surface, Shape, Portal, Agent, Spawner, Obstacle, Marker };

/// Such as "portal".
std::string_view nounOf(ThingKind kind);

/// Names a thing of a map by its id, so that it still does after an edit, an undo or a redo.
struct Ref {
    ThingKind kind = ThingKind::Surface;
    std::string id;
    std::string surface; ///< The surface that a shape is on. Empty for the other kinds.

    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the comparison with 0 in it for a pointer.
    auto operator<=>(const Ref&) const = default;
};

using Refs = std::set<Ref>;

/// What the user has singled out. None of it is saved or undone.
struct Selection {
    Refs chosen;
    Refs hidden;         ///< Not drawn, but still baked. A lot, floor or object hides all that it carries.
    Refs locked;         ///< Out of the pointer's reach. A lot, floor or object locks all that it carries.
    std::string watched; ///< An agent of the run, which need not be one of the map's.
    std::string inside;  ///< The surface being edited while the rest is dimmed, or empty.

    bool operator==(const Selection&) const = default;
};

/// Where the thing stands in its list, if the map has it.
std::optional<std::size_t> indexOf(const Map& map, const Ref& thing);
/// The ids of those of one kind.
std::vector<std::string> idsOf(const Refs& things, ThingKind kind);
/// Those that the map has.
Refs existing(const Map& map, const Refs& things);
/// Whether `surface` is `ancestor` or lies somewhere below it.
bool isWithin(const draw::PosedMap& posedMap, SurfaceIndex surface, SurfaceIndex ancestor);

/// The stage without the hidden things. Surfaces keep their places in its map; other things may not.
draw::PosedMap posedMapWithout(const Refs& hidden, Map map, double time, int storey);

} // namespace waywright::editor
