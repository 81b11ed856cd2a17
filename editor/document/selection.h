#pragma once

#include <waywright/draw/posed_map.h>

#include <set>

namespace waywright::editor {

enum class EntityKind { Surface, Shape, Portal, Agent, Spawner, Obstacle, Marker };

/// Returns the word for messages, such as "portal".
std::string_view nounOf(EntityKind kind);

/// Refers to a selectable part of a map by its id, so that the reference survives edits, undo and redo.
struct EntityRef {
    EntityKind kind = EntityKind::Surface;
    std::string id;
    std::string surface; ///< The surface that a shape is on. Empty for the other kinds.

    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the comparison with 0 in it for a pointer.
    auto operator<=>(const EntityRef&) const = default;
};

using EntityRefs = std::set<EntityRef>;

/// What the user has selected, hidden and locked. None of it is saved or is part of the undo history.
struct Selection {
    EntityRefs chosen;
    EntityRefs hidden;   ///< Not drawn, but still baked. Hiding a surface hides everything on it.
    EntityRefs locked;   ///< Tools cannot pick these. Locking a lot, floor or object locks everything on it.
    std::string watched; ///< The id of a selected agent of the run that the map does not list.
    std::string inside;  ///< The id of the surface that is edited while the rest is dimmed, or empty.

    bool operator==(const Selection&) const = default;
};

/// Returns the entity's index in its list, if the map has it.
std::optional<std::size_t> indexOf(const Map& map, const EntityRef& entity);
/// Returns the ids of the entities of one kind.
std::vector<std::string> idsOf(const EntityRefs& entities, EntityKind kind);
/// Returns those of the entities that the map has.
EntityRefs existing(const Map& map, const EntityRefs& entities);
/// Like std::erase_if. The list stays shared with its copies if nothing matches.
template <class Entity, class Predicate>
void eraseIf(SharedList<Entity>& list, Predicate matches) {
    if (std::ranges::none_of(list, matches))
        return;
    SharedList<Entity> kept;
    for (const Entity& entity : list)
        if (!matches(entity))
            kept.push_back(entity);
    list = std::move(kept);
}

/// Whether `surface` is `ancestor` or one of its descendants.
bool isWithin(const draw::PosedMap& posedMap, SurfaceIndex surface, SurfaceIndex ancestor);

/// Poses the map without the hidden entities. Surfaces keep their indices, but other entities may not.
draw::PosedMap posedMapWithout(const EntityRefs& hidden, Map map, double time, int storey);

} // namespace waywright::editor
