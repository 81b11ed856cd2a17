#include "import/signs.h"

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

/// What a property of this name states by being true, if it states anything.
std::optional<Statement::Kind> claimOf(const std::string& name) {
    if (!isOnlyAboutBlocking(name))
        return std::nullopt;
    const Sense sense = senseOf(name).sense;
    const std::vector<std::string> words = wordsOf(name);
    if (sense == Sense::Walkable)
        return Statement::Kind::Walkable;
    if (sense == Sense::Harmless || sense == Sense::Trigger)
        return Statement::Kind::NotSolid;
    if (sense == Sense::Collision || sense == Sense::Solid || sense == Sense::Wall)
        return Statement::Kind::Solid;
    if (hasAnyOf(words, "block"))
        return hasAnyOf(words, "no not non") ? Statement::Kind::NotSolid : Statement::Kind::Solid;
    return std::nullopt;
}

std::optional<double> numberOf(const nlohmann::json& value) {
    if (value.is_string())
        return toNumber(value.get_ref<const std::string&>());
    return value.is_number() ? std::optional(value.get<double>()) : std::nullopt;
}

bool isAboutLooks(std::span<const std::string> words) {
    return hasAnyOf(words, "color colour light sight sound sprite texture view vision visible animated animation frame "
                           "alpha opacity shadow depth z order index id variant flip");
}

bool isOddName(const std::string& name) {
    const std::vector<std::string> words = wordsOf(name);
    const Sense sense = senseOf(name).sense;
    return !isAboutLooks(words) &&
           (sense == Sense::Collision || sense == Sense::Solid || sense == Sense::Walkable || sense == Sense::Wall ||
            hasAnyOf(words, "enter exit block pass walk oneway platform slope ledge jump swim surfable endure"));
}

class SignReader {
public:
    Signs signs;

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
            readPlain(claimOf(name) || !claimOf(owner + "." + name) ? name : owner + "." + name, value);
        }
    }

private:
    /// A sensor or a ghost has a body too, so among one thing's properties their word comes first.
    void state(Statement::Kind kind, const std::string& name, bool comesFirst = false) {
        if (!isFinal_ && (comesFirst || !signs.stated || kind == Statement::Kind::Solid))
            signs.stated = {kind, name};
        isFinal_ = isFinal_ || comesFirst;
    }

    void readPlain(const std::string& name, const nlohmann::json& value) {
        using enum Statement::Kind;
        const std::optional<bool> truth = truthOf(value);
        const std::string text = value.is_string() ? value.get<std::string>() : "";
        const std::optional<Statement::Kind> claim = claimOf(name);
        const Sense sense = senseOf(name).sense;
        const std::string plain = lowerCase(name);
        if (claim == NotSolid && truth) {
            if (*truth)
                state(NotSolid, name, true);
            else if (sense != Sense::Trigger)
                state(Solid, name);
        } else if (claim && truth) {
            // What is no wall may yet be water, or a crate.
            if (*truth || sense != Sense::Wall || !signs.stated)
                state(*truth ? *claim : claim == Solid ? NotSolid : Solid, name);
        } else if ((plain == "static" && truth == true) || (plain == "bodytype" && lowerCase(text) == "static")) {
            state(Solid, name);
        } else if (claim && senseOf(text).sense < Sense::Overhead) {
            signs.names.push_back(text);
        } else if (claim || (isOddName(name) && truth != false)) {
            signs.oddProperty = name;
            // "Impassability" may be a percentage that only slows.
            const bool isDegree = plain.ends_with("ity") && numberOf(value).value_or(100) < 100;
            if (claim == Solid && !isDegree)
                signs.names.push_back(senseOf(text).sense < Sense::Actor && senseOf(text).sense > Sense::Decor ? text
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
        const Sense sense = senseOf(name).sense;
        if (words.size() <= 2 && sense >= Sense::Passage && sense <= Sense::Hazard && truth) {
            if (*truth)
                signs.names.push_back(name);
        } else if (!text.empty() && hasAnyOf(words, "type kind class terrain tag flag category material physic "
                                                    "body behavior behaviour surface group role")) {
            signs.names.push_back(text);
        } else if ((truth || sense == Sense::Trigger ||
                    (hasAnyOf(words, "cost weight") && numberOf(value).value_or(0) < 0)) &&
                   !isAboutLooks(words) && !(isOddName(name) && truth == false)) {
            signs.unknownFlag = name;
        }
    }

    bool isFinal_ = false;
};

PropertyValue propertyValueOf(const nlohmann::json& value) {
    if (value.is_string())
        return value.get<std::string>();
    return insist(parsePropertyValue(value.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace)));
}

} // namespace

void Signs::inherit(const Signs& outer) {
    if (!stated)
        stated = outer.stated;
    if (oddProperty.empty())
        oddProperty = outer.oddProperty;
    if (unknownFlag.empty())
        unknownFlag = outer.unknownFlag;
    names.insert(names.end(), outer.names.begin(), outer.names.end());
}

nlohmann::json toJsonTree(const JsonValue& value) {
    return nlohmann::json::parse(value.text(), nullptr, false);
}

Signs signsOf(const nlohmann::json& properties, std::vector<std::string> names) {
    SignReader reader;
    std::erase(names, "");
    reader.signs.names = std::move(names);
    // A thing's own word comes before that of a member of one of its properties.
    SignReader nested;
    for (const auto& property : properties.items())
        (property.value().is_object() ? nested : reader).read(property.key(), {}, property.value());
    reader.signs.inherit(nested.signs);
    // Names past these tell nothing more, and every use of the thing would copy them.
    reader.signs.names.resize(std::min<std::size_t>(reader.signs.names.size(), 16));
    return reader.signs;
}

std::string suffixOf(const Signs& signs) {
    return !signs.stated ? "" : signs.stated->isSolid() ? " (solid)" : " (not solid)";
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
