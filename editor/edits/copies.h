#pragma once

#include "edits/basics.h"

namespace waywright::editor {

/// Says what is copied along with a surface.
enum class CopyScope {
    Fixtures,   ///< Shapes, portals, markers and backgrounds.
    Everything, ///< Also its agents, spawners and obstacles, and the checks whose paths begin and end on it.
};

/// Copies entities from `source` to `target`, which may be the same map, offset by `shift` in world coordinates. A
/// surface brings its descendants, content and portals. Missing terrains and agent types are added. An entity whose
/// surface the target lacks lands on the surface that is visible there.
Result<EditResult> pasteEntities(const draw::PosedMap& source, const EntityRefs& entities, const draw::PosedMap& target,
                                 Vec2 shift, CopyScope contents = CopyScope::Fixtures);

/// Translates terrain indices from one map to another by id, and adds the terrains that the target lacks.
class TerrainRemapper {
public:
    TerrainRemapper(const Map& from, Map& to) : from_(from), to_(to), known_(from.terrains.size()) {}

    TerrainIndex operator()(TerrainIndex terrain);
    /// Holds an error if the target's terrain list was full.
    const Result<>& outcome() const { return outcome_; }

private:
    const Map& from_;
    Map& to_;
    std::vector<std::optional<TerrainIndex>> known_;
    Result<> outcome_;
};

/// Pastes entities back into the map that they were cut from, as if they had been moved. This restores all that the cut
/// removed, and every goal, stop, leader, lock and check that referred to them. `before` is the map before the cut.
/// `since` holds the map after the cut and after each later edit, ending with the target's. `shiftFor` gets the
/// entities' original bounds and returns the offset.
Result<EditResult> pasteCut(const Map& before, const EntityRefs& entities, std::span<const Map> since,
                            const draw::PosedMap& target, const std::function<Vec2(const Box&)>& shiftFor);

} // namespace waywright::editor
