#pragma once

#include <waywright/formats/json_document.h>
#include <waywright/map/game_data.h>

#include <nlohmann/json_fwd.hpp>

#include <optional>

namespace waywright::formats {

/// A file's own word on whether something blocks.
struct Statement {
    enum class Kind { Solid, NotSolid, Walkable };

    Kind kind = Kind::Solid;
    std::string property;

    bool isSolid() const { return kind == Kind::Solid; }
    bool operator==(const Statement&) const = default;
};

inline bool saysSolid(const std::optional<Statement>& statement) {
    return statement && statement->isSolid();
}

/// What a file says of one tile, object, layer or tileset.
struct Signs {
    std::optional<Statement> stated;
    std::vector<std::string> names; ///< Its class, name, group and tags, the most particular first.
    std::string oddProperty;        ///< One that seems to be about blocking, in a way that only the game knows.
    std::string unknownFlag;        ///< A property that is true or false, and whose name means nothing here.

    /// Takes from a tile, a group or the like whatever this does not say itself.
    void inherit(const Signs& outer);

    bool operator==(const Signs&) const = default;
};

/// Copies a value into a tree that can be edited, as inheriting properties needs.
nlohmann::json toJsonTree(const JsonValue& value);
/// `properties` is an object, whose members may be lists and objects.
Signs signsOf(const nlohmann::json& properties, std::vector<std::string> names = {});
/// Ends a value's name, since things of one class that the file treats differently are different values.
std::string suffixOf(const Signs& signs);
GameData gameDataOf(const nlohmann::json& properties, const std::vector<std::string>& tags);

} // namespace waywright::formats
