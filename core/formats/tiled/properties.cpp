#include "tiled/properties.h"

#include <waywright/formats/files.h>
#include <waywright/formats/game_data_json.h>
#include <waywright/formats/json_fields.h>
#include <waywright/formats/refusal.h>

#include <charconv>

namespace waywright::formats {
namespace {

nlohmann::json scalarOf(const std::string& type, const std::string& text) {
    const std::optional<double> number = toNumber(trimmed(text));
    if (type == "bool")
        return text == "1" || lowerCase(text) == "true";
    // A double cannot hold every integer above 2^53, so plain digits are read as an integer.
    std::int64_t whole = 0;
    const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), whole);
    if (type == "int" && failure == std::errc{} && end == text.data() + text.size())
        return whole;
    if (type == "int" && number && std::abs(*number) < 0x1p53)
        return static_cast<std::int64_t>(*number);
    return type == "float" && number ? nlohmann::json(*number) : nlohmann::json(text);
}

std::size_t sizeOf(const nlohmann::json& value) {
    std::size_t size = 1;
    if (value.is_structured())
        for (const nlohmann::json& item : value)
            size += sizeOf(item);
    return size;
}

} // namespace

/// Converts one Tiled property to JSON, and collects the object references in it.
class PropertyReader::ValueReader {
public:
    const PropertyReader& reader;
    const std::string& idPrefix;
    TiledProperties& result;

    /// `property` is one of the owner's, a member of a class, or an item of a list.
    nlohmann::json valueOf(const TiledNode& property, const std::string& name, int depth = 0) const {
        if (depth >= propertyDepthLimit)
            property.refuse("a property is nested past the limit of " + std::to_string(propertyDepthLimit) + " levels");
        const std::string type = property.text("type", "string");
        const std::string custom = property.text("propertytype", property.text("propertyType"));
        const std::optional<JsonValue> held = property.json() ? property.json()->find("value") : std::nullopt;
        if (type == "list") {
            nlohmann::json items = nlohmann::json::array();
            for (const TiledNode& item : property.children("item", "value"))
                items.push_back(item.json() && !item.json()->is(JsonType::Object) ? toJsonTree(*item.json())
                                                                                  : valueOf(item, name, depth + 1));
            return items;
        }
        if (type == "class") {
            nlohmann::json members = reader.ofClass(custom).values;
            if (held && held->is(JsonType::Object))
                members.merge_patch(toJsonTree(*held));
            for (const TiledNode& member :
                 property.json() ? std::vector<TiledNode>{} : property.children("property", "", "properties"))
                members[member.text("name")] = valueOf(member, name + "." + member.text("name"), depth + 1);
            return members;
        }
        if (held && !property.find("type"))
            return toJsonTree(*held);
        // In XML, text of several lines is the element's content.
        const std::string text = property.text("value", property.text("default", property.xml().text().get()));
        if (type == "object")
            return reference(name, text);
        const nlohmann::json value = scalarOf(type, text);
        return reader.enums_.contains(custom) && value.is_number_integer()
                   ? enumNames(custom, value.get<std::int64_t>())
                   : value;
    }

private:
    nlohmann::json reference(const std::string& name, const std::string& id) const {
        if (id.empty() || id == "0")
            return nullptr;
        result.references.emplace_back(name, idPrefix + id);
        return importedPrefix + idPrefix + id;
    }

    nlohmann::json enumNames(const std::string& type, std::int64_t number) const {
        const auto& [names, areFlags] = reader.enums_.at(type);
        std::string text;
        for (std::int64_t index = 0; index < std::ssize(names); ++index)
            if (areFlags ? index < 62 && (number >> index & 1) != 0 : number == index)
                text.append(text.empty() ? "" : ",") += names[index];
        return text;
    }
};

void TiledProperties::inherit(const TiledProperties& base) {
    for (const auto& reference : base.references)
        if (!values.contains(reference.first))
            references.push_back(reference);
    for (const auto& property : base.values.items())
        values.emplace(property.key(), property.value());
}

PropertyReader::PropertyReader(const std::filesystem::path& file, ParsedSource& parsed) {
    for (const std::filesystem::path& folder : foldersAbove(file)) {
        std::set<std::filesystem::path> projects;
        std::error_code unreadable;
        for (std::filesystem::directory_iterator entry(folder, unreadable), end; entry != end;
             entry.increment(unreadable))
            if (entry->path().extension() == ".tiled-project")
                projects.insert(entry->path());
        // The map can be read without its project's files, so a broken one causes only a warning.
        const Result<> done = catchRefusal<void>(projects.empty() ? folder : *projects.begin(), [&]() -> Result<> {
            readObjectTypes(folder / "objecttypes.xml", parsed);
            if (!projects.empty())
                readProject(*projects.begin(), parsed);
            return {};
        });
        if (!done)
            parsed.warnings.push_back("some classes may lack their members: " + done.error().message());
        if (!projects.empty() || !classes_.empty())
            return;
    }
}

void PropertyReader::readObjectTypes(const std::filesystem::path& file, ParsedSource& parsed) {
    Result<std::string> text = parsed.readLinked(file);
    if (!text)
        return;
    const TiledFile types(file, *std::move(text), "");
    const TiledNode root = types.root();
    std::vector<TiledNode> listed;
    for (const JsonValue& item : root.json() ? root.json()->items() : std::vector<JsonValue>{})
        listed.emplace_back(types, item);
    for (const TiledNode& type : root.json() ? listed : root.children("objecttype", "")) {
        TiledProperties members;
        for (const TiledNode& member : type.children("property", "properties"))
            members.values[member.text("name")] = ValueReader{*this, {}, members}.valueOf(member, {});
        classes_[type.text("name")] = members.values;
    }
}

void PropertyReader::readProject(const std::filesystem::path& file, ParsedSource& parsed) {
    constexpr std::size_t maxMembers = 2000;
    const TiledFile project(file, orThrow(parsed.readLinked(file)), "");
    if (const std::string types = project.root().text("objectTypesFile"); !types.empty())
        readObjectTypes(linkedPath(file, types), parsed);
    const std::vector<TiledNode> types = project.root().children("", "propertyTypes");
    for (const TiledNode& type : types)
        if (const auto& object = type.json(); object && type.text("type") == "enum") {
            auto& [names, areFlags] = enums_[type.text("name")];
            readValue(JsonFields(*object).get("values"), names);
            areFlags = type.flag("valuesAsFlags");
        }
    // A class may have a member of a later class, so each round fills in one more level.
    constexpr int maxClassDepth = 6;
    for (int round = 0; round < maxClassDepth; ++round)
        for (const TiledNode& type : types) {
            TiledProperties members;
            std::size_t size = 0;
            for (const TiledNode& member : type.children("", "members")) {
                size +=
                    sizeOf(members.values[member.text("name")] = ValueReader{*this, {}, members}.valueOf(member, {}));
                if (size > maxMembers)
                    type.refuse("the class is past the limit of 2,000 members");
            }
            classes_[type.text("name")] = members.values;
        }
}

TiledProperties PropertyReader::of(const TiledNode& owner, const std::string& idPrefix) const {
    if (const auto list = owner.json() ? owner.json()->find("properties") : std::nullopt;
        list && list->is(JsonType::Object))
        return ofPlainObject(*list);
    TiledProperties result;
    for (const TiledNode& property : owner.children("property", "properties", "properties")) {
        const std::string name = property.text("name");
        result.values[name] = ValueReader{*this, idPrefix, result}.valueOf(property, name);
    }
    return result;
}

TiledProperties PropertyReader::ofPlainObject(const JsonValue& object) {
    return object.is(JsonType::Object) ? TiledProperties{toJsonTree(object)} : TiledProperties{};
}

TiledProperties PropertyReader::ofClass(const std::string& name) const {
    const auto found = classes_.find(name);
    return found == classes_.end() ? TiledProperties{} : TiledProperties{found->second};
}

TiledProperties PropertyReader::withClass(const TiledNode& owner, const std::string& className) const {
    TiledProperties properties = of(owner);
    properties.inherit(ofClass(className));
    return properties;
}

} // namespace waywright::formats
