#pragma once

#include "edits/basics.h"

namespace waywright::editor {

/// What a copy of a surface has on it.
enum class Contents {
    Fixtures,   ///< Shapes, portals, markers and backgrounds.
    Everything, ///< Also its agents, spawners and obstacles, and the checks whose paths begin and end on it.
};

/// Adds copies of things of one map to another, or to the same, shifted in the world. A surface comes with all that it
/// carries and its portals; the terrains and agent types that the map lacks come too. What stood on a surface that the
/// map lacks goes on the ground that is seen there.
Result<Edited> pasteThings(const draw::PosedMap& source, const Refs& things, const draw::PosedMap& target, Vec2 shift,
                           Contents contents = Contents::Fixtures);

/// Finds the terrains of one map in another, by their ids, and adds those that it lacks.
class TerrainImport {
public:
    TerrainImport(const Map& from, Map& to) : from_(from), to_(to), known_(from.terrains.size()) {}

    TerrainIndex operator()(TerrainIndex terrain);
    /// Fails if there was no room for one.
    const Result<>& outcome() const { return outcome_; }

private:
    const Map& from_;
    Map& to_;
    std::vector<std::optional<TerrainIndex>> known_;
    Result<> outcome_;
};

} // namespace waywright::editor
