#pragma once

#include <waywright/formats/json_writer.h>

#include <cstdint>
#include <deque>
#include <optional>
#include <span>

namespace waywright::formats {

enum class JsonType : std::uint8_t { Null, Boolean, Number, String, Array, Object, Tiles };

/// Parsed JSON that knows where each value stands in its text. Read it through JsonValue.
struct JsonDocument {
    /// Says whether the list under these keys, outermost first, holds tiles. The items of a list have empty keys.
    using HoldsTiles = bool (*)(std::span<const std::string> keys);

    /// Refuses bad syntax, repeated keys and deep nesting. The text must outlive the document. A list of tiles takes
    /// four bytes an item, and is read by JsonValue::tiles() alone.
    explicit JsonDocument(std::string_view source, std::size_t lineOfStart = 1, HoldsTiles holdsTiles = nullptr);

    /// A container is followed by its contents; a member is a key, then its value.
    struct Node {
        JsonType type = JsonType::Null;
        std::uint32_t offset = 0; ///< Of the last character of its first token.
        std::uint32_t next = 0;   ///< The node after its contents.
        std::uint32_t string = 0; ///< A position in `strings`, or in `tileLists`.
        double number = 0;
    };

    std::size_t lineAt(std::size_t offset) const;

    std::string_view text;
    std::size_t firstLine;
    std::deque<Node> nodes;
    std::vector<std::string> strings;
    std::vector<std::vector<std::uint32_t>> tileLists;

private:
    // Lines are mostly asked for in order, so counting goes on from the last answer.
    mutable std::size_t countedTo_ = 0;
    mutable std::size_t lineEnds_ = 0;
};

/// One value of a document. Asking for the wrong type refuses the file, naming the value's line and path.
class JsonValue {
public:
    explicit JsonValue(const JsonDocument& document, std::uint32_t index = 0) : document_(&document), index_(index) {}

    bool is(JsonType type) const { return node().type == type; }
    bool boolean() const;
    double number() const;
    std::int64_t wholeNumber() const;
    const std::string& string() const;
    std::vector<JsonValue> items() const;
    std::vector<std::pair<std::string_view, JsonValue>> members() const;
    /// A member of an object, unless it is missing or null.
    std::optional<JsonValue> find(std::string_view name) const;
    std::span<const std::uint32_t> tiles() const;

    std::size_t line() const { return document_->lineAt(node().offset); }
    /// Such as `line 9, surfaces[1].size`.
    std::string place() const;
    [[noreturn]] void refuse(const std::string& cause) const;
    /// Refuses it for not being `wanted`, and says what it is.
    [[noreturn]] void refuseAsNot(std::string_view wanted) const;
    /// Keeps the order of keys and the digits of numbers.
    void copyTo(JsonWriter& json) const;
    /// Returns the value as JSON on one line.
    std::string text() const;

private:
    const JsonDocument::Node& node() const { return document_->nodes[index_]; }
    std::string_view digits() const;

    const JsonDocument* document_;
    std::uint32_t index_;
};

} // namespace waywright::formats
