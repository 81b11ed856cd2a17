#pragma once

#include <waywright/formats/json_writer.h>

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <span>

namespace waywright::formats {

enum class JsonType : std::uint8_t { Null, Boolean, Number, String, Array, Object, Tiles };

/// An index over a JSON text, which nlohmann/json's SAX parser builds and JsonValue reads. It is not a nlohmann::json
/// tree, because that keeps neither line numbers for messages nor the digits of numbers for saving unknown fields
/// unchanged, and takes 16 bytes for each tile of a large Tiled layer.
struct JsonDocument {
    /// Tells whether the list under these keys, outermost first, holds tile ids. A list's items have empty keys.
    using HoldsTiles = bool (*)(std::span<const std::string> keys);

    /// Refuses bad syntax, text that is not UTF-8, repeated keys and deep nesting. The text must outlive the document.
    /// A list of tile ids takes four bytes an item, and only JsonValue::tiles() can read it.
    explicit JsonDocument(std::string_view source, std::size_t lineOfStart = 1, HoldsTiles holdsTiles = nullptr);

    /// Nodes are in document order. A container's contents follow it, and a member is a key and then its value.
    struct Node {
        JsonType type = JsonType::Null;
        std::uint32_t offset = 0; ///< The text offset of the last character of its first token.
        std::uint32_t next = 0;   ///< The index of the node that follows its contents.
        std::uint32_t string = 0; ///< An index into `strings` or `tileLists`.
        double number = 0;
    };

    /// An item of a list: its position in the list, and its node.
    struct Item {
        std::size_t position = 0;
        std::uint32_t node = 0;
    };

    std::size_t lineAt(std::size_t offset) const;
    /// Returns the item of the list `list` that is or holds the node `inner`.
    Item itemHolding(std::uint32_t list, std::uint32_t inner) const;

    std::string_view text;
    std::size_t firstLine;
    std::deque<Node> nodes;
    std::vector<std::string> strings;
    std::vector<std::vector<std::uint32_t>> tileLists;

private:
    // Lines and items are mostly asked for in order, so counting goes on from the last answer.
    mutable std::map<std::uint32_t, Item> lastItems_;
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
    /// Returns a member of an object, or nothing if it is missing or null.
    std::optional<JsonValue> find(std::string_view name) const;
    std::span<const std::uint32_t> tiles() const;

    std::size_t line() const { return document_->lineAt(node().offset); }
    /// Describes where the value is, as in `line 9, surfaces[1].size`.
    std::string place() const;
    [[noreturn]] void refuse(const std::string& cause) const;
    /// Refuses the file with "expected <wanted>, but found ...".
    [[noreturn]] void refuseAsNot(std::string_view wanted) const;
    /// Writes the value, keeping the order of keys and the digits of numbers.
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
