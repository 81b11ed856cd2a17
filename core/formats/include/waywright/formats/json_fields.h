#pragma once

#include <waywright/formats/json_document.h>
#include <waywright/formats/text_tools.h>
#include <waywright/map/agent.h>

#include <span>

namespace waywright::formats {

void readValue(const JsonValue& json, bool& target);
void readValue(const JsonValue& json, int& target);
void readValue(const JsonValue& json, double& target);
void readValue(const JsonValue& json, std::string& target);
void readValue(const JsonValue& json, Vec2& target);

template <class T>
void readValue(const JsonValue& json, std::vector<T>& target) {
    target.clear();
    for (const JsonValue& item : json.items())
        readValue(item, target.emplace_back());
}

template <class T>
void readValue(const JsonValue& json, std::optional<T>& target) {
    readValue(json, target.emplace());
}

/// Returns the index of a string among `names`, and refuses any other string.
std::size_t readChoice(const JsonValue& json, std::span<const std::string_view> names);
/// Reads a place in the world that is written as [x, y] or [x, y, z].
Place readCoordinates(const JsonValue& json);
/// Reads a place in any of its forms. If it is an object, `unknown` gets the fields that a place does not have.
Place readPlace(const JsonValue& json, Notes& warnings, UnknownFields& unknown);
/// Writes a place, if there is one, under `name`. Moves the place's unknown fields from `ownerUnknown`, where
/// JsonFields::findPlace() nested them, back into it.
void writePlace(JsonWriter& json, std::string_view name, const std::optional<Place>& place,
                UnknownFields& ownerUnknown);

/// Reads an object's fields by name, and tracks those that were never read. A null counts as a missing field.
class JsonFields {
public:
    explicit JsonFields(const JsonValue& object) : object_(object), unread_(object.members()) {}

    std::optional<JsonValue> find(std::string_view name);
    /// Returns a required field, and refuses the object if it is missing.
    JsonValue get(std::string_view name);
    /// Returns the items of an optional list.
    std::vector<JsonValue> list(std::string_view name);
    /// Reads an optional place. Its own unknown fields become part of rest(), as an object under `name`.
    std::optional<Place> findPlace(std::string_view name, Notes& warnings);
    /// Reads a place as findPlace() does, and refuses the object if it is missing.
    Place getPlace(std::string_view name, Notes& warnings);

    /// Reads an optional field. The target is unchanged if it is missing.
    template <class T>
    void read(std::string_view name, T& target) {
        if (const auto value = find(name))
            readValue(*value, target);
    }

    const std::vector<std::pair<std::string_view, JsonValue>>& unread() const { return unread_; }
    /// Returns the unread fields, and warns of each that looks like a misspelling of a known one.
    UnknownFields rest(Notes& warnings) const;

private:
    [[noreturn]] void refuseMissing(std::string_view name) const;

    JsonValue object_;
    std::vector<std::pair<std::string_view, JsonValue>> unread_;
    std::vector<std::string_view> missing_;
    std::vector<std::pair<std::string_view, UnknownFields>> placeUnknowns_;
};

template <class T>
void writeUnlessDefault(JsonWriter& json, std::string_view name, const T& value, const T& byDefault = {}) {
    if (value != byDefault)
        json.field(name, value);
}

template <class T>
void writeIfSet(JsonWriter& json, std::string_view name, const std::optional<T>& value) {
    if (value)
        json.field(name, *value);
}

/// Writes a list with one item a line, or nothing if it is empty.
template <class List, class WriteItem>
void writeList(JsonWriter& json, std::string_view name, const List& list, WriteItem writeItem) {
    if (list.empty())
        return;
    json.key(name).beginArray(JsonWriter::Layout::LineEach);
    for (const auto& item : list)
        writeItem(json, item);
    json.end();
}

/// Adds the unknown fields to the object being written, and closes it.
void endWithUnknown(JsonWriter& json, const UnknownFields& unknown);

} // namespace waywright::formats
