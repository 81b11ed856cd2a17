#include <waywright/formats/json_document.h>
#include <waywright/formats/refusal.h>
#include <waywright/formats/text_tools.h>

#include <algorithm>
#include <cassert>

namespace waywright::formats {

bool JsonValue::boolean() const {
    if (!is(JsonType::Boolean))
        refuseAsNot("true or false");
    return node().number != 0;
}

double JsonValue::number() const {
    if (!is(JsonType::Number))
        refuseAsNot("a number");
    return node().number;
}

std::int64_t JsonValue::wholeNumber() const {
    if (!is(JsonType::Number) || number() != std::floor(number()))
        refuseAsNot("a whole number");
    if (std::abs(number()) > 0x1p53)
        refuse(excerpt(digits()) + " is past the limit for a whole number");
    return static_cast<std::int64_t>(number());
}

const std::string& JsonValue::string() const {
    if (!is(JsonType::String))
        refuseAsNot("text in quotes");
    return document_->strings[node().string];
}

std::vector<JsonValue> JsonValue::items() const {
    if (!is(JsonType::Array))
        refuseAsNot("a list in [ ]");
    std::vector<JsonValue> values;
    for (std::uint32_t at = index_ + 1, end = node().next; at < end; at = document_->nodes[at].next)
        values.emplace_back(*document_, at);
    return values;
}

std::vector<std::pair<std::string_view, JsonValue>> JsonValue::members() const {
    if (!is(JsonType::Object))
        refuseAsNot("an object in { }");
    std::vector<std::pair<std::string_view, JsonValue>> pairs;
    for (std::uint32_t at = index_ + 1, end = node().next; at < end; at = document_->nodes[at + 1].next)
        pairs.emplace_back(JsonValue(*document_, at).string(), JsonValue(*document_, at + 1));
    return pairs;
}

std::optional<JsonValue> JsonValue::find(std::string_view name) const {
    if (!is(JsonType::Object))
        refuseAsNot("an object in { }");
    for (std::uint32_t at = index_ + 1, end = node().next; at < end; at = document_->nodes[at + 1].next)
        if (const JsonValue value(*document_, at + 1); JsonValue(*document_, at).string() == name)
            return value.is(JsonType::Null) ? std::nullopt : std::optional(value);
    return std::nullopt;
}

std::span<const std::uint32_t> JsonValue::tiles() const {
    if (!is(JsonType::Tiles))
        refuseAsNot("a list of tiles in [ ]");
    return document_->tileLists[node().string];
}

JsonDocument::Item JsonDocument::itemHolding(std::uint32_t list, std::uint32_t inner) const {
    Item& item = lastItems_[list];
    if (item.node == 0 || item.node > inner)
        item = {0, list + 1};
    while (nodes[item.node].next <= inner)
        item = {item.position + 1, nodes[item.node].next};
    return item;
}

std::string JsonValue::place() const {
    const auto holdsThis = [&](const JsonValue& value) { return value.node().next > index_; };
    std::string path;
    for (JsonValue at(*document_); at.index_ != index_;) {
        if (at.is(JsonType::Array)) {
            const JsonDocument::Item item = document_->itemHolding(at.index_, index_);
            path += "[" + std::to_string(item.position) + "]";
            at = JsonValue(*document_, item.node);
        } else {
            const auto pairs = at.members();
            const auto found = std::ranges::find_if(pairs, [&](const auto& pair) { return holdsThis(pair.second); });
            path.append(path.empty() ? "" : ".").append(found->first);
            at = found->second;
        }
    }
    return path.empty() ? atLine(line()) : atLine(line()) + ", " + path;
}

void JsonValue::refuse(const std::string& cause) const {
    formats::refuse(place(), cause);
}

void JsonValue::refuseAsNot(std::string_view wanted) const {
    std::string found = "an object";
    if (is(JsonType::Array)) {
        found = "a list of " + std::to_string(items().size());
    } else if (is(JsonType::Tiles)) {
        found = "a list of " + std::to_string(tiles().size());
    } else if (is(JsonType::String)) {
        found = "the text " + excerpt(string());
    } else if (!is(JsonType::Object)) {
        found = text();
    }
    refuse("expected " + std::string(wanted) + ", but found " + found);
}

std::string_view JsonValue::digits() const {
    assert(is(JsonType::Number));
    const std::string_view upToEnd = document_->text.substr(0, node().offset + 1);
    return upToEnd.substr(upToEnd.find_last_not_of("0123456789+-.eE") + 1);
}

std::string JsonValue::text() const {
    JsonWriter json;
    copyTo(json);
    return json.text();
}

void JsonValue::copyTo(JsonWriter& json) const {
    switch (node().type) {
    case JsonType::Null:
        json.raw("null");
        break;
    case JsonType::Boolean:
        json.value(boolean());
        break;
    case JsonType::Number:
        json.raw(digits());
        break;
    case JsonType::String:
        json.value(string());
        break;
    case JsonType::Tiles:
        json.value(tiles());
        break;
    case JsonType::Array:
        json.beginArray();
        for (const JsonValue& item : items())
            item.copyTo(json);
        json.end();
        break;
    case JsonType::Object:
        json.beginObject();
        for (const auto& [name, value] : members())
            value.copyTo(json.key(name));
        json.end();
        break;
    }
}

} // namespace waywright::formats
