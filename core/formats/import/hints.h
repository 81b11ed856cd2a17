#pragma once

#include <waywright/formats/json_document.h>
#include <waywright/map/game_data.h>

#include <nlohmann/json_fwd.hpp>

#include <optional>

namespace waywright::formats {

/// A property by which a file states whether something blocks.
struct CollisionFlag {
    enum class Kind { Solid, NotSolid, Walkable };

    Kind kind = Kind::Solid;
    std::string property;

    bool isSolid() const { return kind == Kind::Solid; }
    bool operator==(const CollisionFlag&) const = default;
};

inline bool saysSolid(const std::optional<CollisionFlag>& flag) {
    return flag && flag->isSolid();
}

/// The properties and names of a tile, object, layer or tileset that hint at whether it blocks.
struct Hints {
    std::optional<CollisionFlag> stated;
    std::vector<std::string> names; ///< Its class, name, group and tags, the most specific first.
    std::string unclearProperty; ///< A property that seems to be about blocking, but whose effect only the game knows.
    std::string unknownFlag;     ///< A Boolean property whose name is not in the vocabulary.

    /// Fills in whatever is not set here from a tile, a group or the like.
    void inherit(const Hints& outer);

    bool operator==(const Hints&) const = default;
};

/// Copies a value into a tree that can be edited, as inheriting properties needs.
nlohmann::json toJsonTree(const JsonValue& value);
/// Extracts the hints from a JSON object of properties, whose members may be lists and objects.
Hints hintsOf(const nlohmann::json& properties, std::vector<std::string> names = {});
/// Returns a suffix for a value's name, so that solid and non-solid things of one class are different values.
std::string suffixOf(const Hints& hints);
GameData gameDataOf(const nlohmann::json& properties, const std::vector<std::string>& tags);

} // namespace waywright::formats
