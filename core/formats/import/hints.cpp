#include "import/hints.h"

#include "import/vocabulary.h"

#include <waywright/formats/game_data_json.h>
#include <waywright/formats/refusal.h>
#include <waywright/formats/text_tools.h>

#include <nlohmann/json.hpp>

namespace waywright::formats {
namespace {

std::optional<bool> truthOf(const nlohmann::json& value) {
    if (value.is_boolean())
        return value.get<bool>();
    if (value.is_number()) {
        const auto number = value.get<double>();
        return number == 0 || number == 1 ? std::optional(number == 1) : std::nullopt;
    }
    const std::string text = value.is_string() ? lowerCase(trimmed(value.get_ref<const std::string&>())) : "";
    if (isListed(text, "true t yes y on 1 all full always"))
        return true;
    if (isListed(text, "false f no n off 0 none never"))
        return false;
    return std::nullopt;
}

/// Returns what a property of this name states when it is true, if it is about blocking.
std::optional<CollisionFlag::Kind> flagKindOf(const std::string& name) {
    if (!isOnlyAboutBlocking(name))
        return std::nullopt;
    const Category category = classifyName(name).category;
    const std::vector<std::string> words = wordsOf(name);
    if (category == Category::Walkable)
        return CollisionFlag::Kind::Walkable;
    if (category == Category::NonSolid || category == Category::Trigger)
        return CollisionFlag::Kind::NotSolid;
    if (blocks(category))
        return CollisionFlag::Kind::Solid;
    if (hasAnyOf(words, "block"))
        return hasAnyOf(words, "no not non") ? CollisionFlag::Kind::NotSolid : CollisionFlag::Kind::Solid;
    return std::nullopt;
}

std::optional<double> numberOf(const nlohmann::json& value) {
    if (value.is_string())
        return toNumber(value.get_ref<const std::string&>());
    return value.is_number() ? std::optional(value.get<double>()) : std::nullopt;
}

bool isAboutAppearance(std::span<const std::string> words) {
    return hasAnyOf(words, "color colour light sight sound sprite texture view vision visible animated animation frame "
                           "alpha opacity shadow depth z order index id variant flip");
}

bool isUnclearName(const std::string& name) {
    const std::vector<std::string> words = wordsOf(name);
    const Category category = classifyName(name).category;
    return !isAboutAppearance(words) &&
           (blocks(category) || category == Category::Walkable ||
            hasAnyOf(words, "enter exit block pass walk oneway platform slope ledge jump swim surfable endure"));
}

/// Collects the hints from one thing's properties.
class HintReader {
public:
    Hints hints;

    /// `owner` is the property that this one is a member of, if any.
    void read(const std::string& name, const std::string& owner, const nlohmann::json& value) {
        if (value.is_object()) {
            for (const auto& member : value.items())
                read(member.key(), name, member.value());
        } else if (value.is_array()) {
            // The things in a list, such as a chest's loot, are not the thing that holds it.
            for (const nlohmann::json& item : value)
                if (!item.is_object())
                    read(name, owner, item);
        } else if (!value.is_null()) {
            readPlain(flagKindOf(name) || !flagKindOf(owner + "." + name) ? name : owner + "." + name, value);
        }
    }

private:
    /// A sensor or a ghost has a physics body too, so such a property `comesFirst` and overrides the others.
    void state(CollisionFlag::Kind kind, const std::string& name, bool comesFirst = false) {
        if (!isFinal_ && (comesFirst || !hints.stated || kind == CollisionFlag::Kind::Solid))
            hints.stated = {kind, name};
        isFinal_ = isFinal_ || comesFirst;
    }

    void readPlain(const std::string& name, const nlohmann::json& value) {
        using enum CollisionFlag::Kind;
        const std::optional<bool> truth = truthOf(value);
        const std::string text = value.is_string() ? value.get<std::string>() : "";
        const std::optional<CollisionFlag::Kind> claim = flagKindOf(name);
        const Category category = classifyName(name).category;
        const std::string plain = lowerCase(name);
        if (claim == NotSolid && truth) {
            if (*truth)
                state(NotSolid, name, true);
            else if (category != Category::Trigger)
                state(Solid, name);
        } else if (claim && truth) {
            // Something that is not a wall may still block, as water or a crate does.
            if (*truth || category != Category::Wall || !hints.stated)
                state(*truth ? *claim : claim == Solid ? NotSolid : Solid, name);
        } else if ((plain == "static" && truth == true) || (plain == "bodytype" && lowerCase(text) == "static")) {
            state(Solid, name);
        } else if (claim && classifyName(text).category < Category::Overhead) {
            hints.names.push_back(text);
        } else if (claim || (isUnclearName(name) && truth != false)) {
            hints.unclearProperty = name;
            // "Impassability" may be a percentage that only slows.
            const bool isDegree = plain.ends_with("ity") && numberOf(value).value_or(100) < 100;
            if (claim == Solid && !isDegree)
                hints.names.push_back(classifyName(text).category < Category::Actor &&
                                              classifyName(text).category > Category::Decor
                                          ? text
                                          : name);
        } else {
            readOther(name, value);
        }
    }

    /// A property whose name is not about blocking may still say what the thing is.
    void readOther(const std::string& name, const nlohmann::json& value) {
        const std::optional<bool> truth = truthOf(value);
        const std::string text = value.is_string() ? value.get<std::string>() : "";
        const std::vector<std::string> words = wordsOf(name);
        const Category category = classifyName(name).category;
        if (words.size() <= 2 && category >= Category::Passage && category <= Category::Hazard && truth) {
            if (*truth)
                hints.names.push_back(name);
        } else if (!text.empty() && hasAnyOf(words, "type kind class terrain tag flag category material physic "
                                                    "body behavior behaviour surface group role")) {
            hints.names.push_back(text);
        } else if ((truth || category == Category::Trigger ||
                    (hasAnyOf(words, "cost weight") && numberOf(value).value_or(0) < 0)) &&
                   !isAboutAppearance(words) && !(isUnclearName(name) && truth == false)) {
            hints.unknownFlag = name;
        }
    }

    bool isFinal_ = false;
};

PropertyValue propertyValueOf(const nlohmann::json& value) {
    if (value.is_string())
        return value.get<std::string>();
    return orThrow(parsePropertyValue(value.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace)));
}

} // namespace

void Hints::inherit(const Hints& outer) {
    if (!stated)
        stated = outer.stated;
    if (unclearProperty.empty())
        unclearProperty = outer.unclearProperty;
    if (unknownFlag.empty())
        unknownFlag = outer.unknownFlag;
    names.insert(names.end(), outer.names.begin(), outer.names.end());
}

nlohmann::json toJsonTree(const JsonValue& value) {
    return nlohmann::json::parse(value.text(), nullptr, false);
}

Hints hintsOf(const nlohmann::json& properties, std::vector<std::string> names) {
    HintReader reader;
    std::erase(names, "");
    reader.hints.names = std::move(names);
    // A thing's own properties take precedence over the members of its class-typed properties.
    HintReader nested;
    for (const auto& property : properties.items())
        (property.value().is_object() ? nested : reader).read(property.key(), {}, property.value());
    reader.hints.inherit(nested.hints);
    // More names than this add nothing, and every use of the thing would copy them.
    reader.hints.names.resize(std::min<std::size_t>(reader.hints.names.size(), 16));
    return reader.hints;
}

std::string suffixOf(const Hints& hints) {
    return !hints.stated ? "" : hints.stated->isSolid() ? " (solid)" : " (not solid)";
}

GameData gameDataOf(const nlohmann::json& properties, const std::vector<std::string>& tags) {
    GameData data;
    const auto addTag = [&](std::string_view tag) {
        if (!tag.empty() && !data.hasTag(tag))
            data.tags.emplace_back(tag);
    };
    std::ranges::for_each(tags, addTag);
    for (const auto& property : properties.items()) {
        // Tiled has no tags, so exports list them in a property.
        if (property.key() == "tags" && property.value().is_string())
            std::ranges::for_each(splitFields(property.value().get<std::string>() + ",", ","), addTag);
        else if (!property.key().empty() && !property.value().is_null())
            data.properties.push_back({property.key(), propertyValueOf(property.value())});
    }
    return data;
}

} // namespace waywright::formats
