#include <waywright/formats/json_document.h>
#include <waywright/formats/refusal.h>
#include <waywright/formats/text_tools.h>
#include <waywright/map/limits.h>

#include <nlohmann/json.hpp>

#include <set>

namespace waywright::formats {
namespace {

/// An iterator that records how far the parser has read, since nlohmann's SAX events carry no positions.
struct TrackingIterator {
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = const char&;

    const char& operator*() const { return *at; }
    TrackingIterator& operator++() { return *reached = ++at, *this; }
    bool operator==(const TrackingIterator& other) const { return at == other.at; }

    const char* at;
    const char** reached;
};

/// Fills a JsonDocument from SAX events.
class DocumentBuilder final : public nlohmann::json_sax<nlohmann::json> {
public:
    DocumentBuilder(JsonDocument& document, JsonDocument::HoldsTiles holdsTiles)
        : document_(document), reached_(document.text.data()), holdsTiles_(holdsTiles) {}

    void build() {
        const TrackingIterator first{reached_, &reached_};
        const TrackingIterator last{reached_ + document_.text.size(), &reached_};
        nlohmann::json::sax_parse(first, last, this);
    }

    bool null() override { return add(JsonType::Null); }
    bool boolean(bool value) override { return add(JsonType::Boolean, value ? 1 : 0); }
    bool number_integer(number_integer_t value) override { return add(JsonType::Number, static_cast<double>(value)); }
    bool number_unsigned(number_unsigned_t value) override { return add(JsonType::Number, static_cast<double>(value)); }
    bool number_float(number_float_t value, const string_t&) override { return add(JsonType::Number, value); }
    bool binary(binary_t&) override { return false; }
    bool start_object(std::size_t) override { return open(JsonType::Object); }
    bool start_array(std::size_t) override { return open(JsonType::Array); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }

    bool string(string_t& value) override {
        add(JsonType::String);
        document_.strings.push_back(value);
        return true;
    }

    bool key(string_t& name) override {
        if (!open_.back().keys.insert(name).second)
            refuseAt(offset(), "the key " + excerpt(name) + " is repeated");
        path_.back() = name;
        return string(name);
    }

    bool parse_error(std::size_t position, const std::string&, const nlohmann::json::exception& failure) override {
        requireUtf8({document_.firstLine, document_.text});
        // The message reads "[code] parse error at line L, column C: syntax error while parsing X - cause".
        std::string cause = failure.what();
        const std::size_t dash = cause.find(" - ");
        cause.erase(0, dash == std::string::npos ? cause.find("] ") + 2 : dash + 3);
        cause = cause.substr(0, std::min<std::size_t>(cause.find("; last read"), 120));
        const std::size_t at = std::clamp<std::size_t>(position, 1, document_.text.size() + 1) - 1;
        if (const std::string_view rest = document_.text.substr(at); !rest.empty() && rest.front() != '\n')
            cause += ", at " + excerpt(rest.substr(0, rest.find('\n')));
        refuseAt(at, "not valid JSON: " + cause);
    }

private:
    struct Container {
        std::size_t node;
        std::set<std::string> keys;
    };

    std::uint32_t offset() const { return static_cast<std::uint32_t>(reached_ - document_.text.data() - 1); }

    [[noreturn]] void refuseAt(std::size_t at, const std::string& cause) const {
        const std::string_view before = document_.text.substr(0, at);
        refuse(atColumn(document_.lineAt(at), countCharacters(before.substr(before.rfind('\n') + 1)) + 1), cause);
    }

    bool add(JsonType type, double number = 0) {
        if (isInTiles_)
            return addTile(type, number);
        std::uint32_t at = offset();
        // The parser has to read one past a number to see it end.
        if (type == JsonType::Number && (document_.text[at] < '0' || document_.text[at] > '9'))
            --at;
        document_.nodes.push_back({type, at, static_cast<std::uint32_t>(document_.nodes.size() + 1),
                                   static_cast<std::uint32_t>(document_.strings.size()), number});
        return true;
    }

    bool addTile(JsonType type, double number) {
        std::vector<std::uint32_t>& tiles = document_.tileLists.back();
        if (type != JsonType::Number || number < 0 || number >= 0x1p32 || number != std::floor(number))
            refuseAt(offset(), "tile " + std::to_string(tiles.size() + 1) + " must be a tile id");
        tiles.push_back(static_cast<std::uint32_t>(number));
        return true;
    }

    bool open(JsonType type) {
        if (open_.size() == limits::jsonDepth)
            refuseAt(offset(), "JSON is nested past the limit of " + std::to_string(limits::jsonDepth) + " levels");
        const bool isTiles = type == JsonType::Array && holdsTiles_ && holdsTiles_(path_);
        open_.push_back({document_.nodes.size()});
        path_.emplace_back();
        add(isTiles ? JsonType::Tiles : type);
        if (isTiles) {
            document_.nodes.back().string = static_cast<std::uint32_t>(document_.tileLists.size());
            document_.tileLists.emplace_back();
        }
        isInTiles_ = isTiles;
        return true;
    }

    bool close() {
        document_.nodes[open_.back().node].next = static_cast<std::uint32_t>(document_.nodes.size());
        open_.pop_back();
        path_.pop_back();
        isInTiles_ = false;
        return true;
    }

    JsonDocument& document_;
    const char* reached_;
    JsonDocument::HoldsTiles holdsTiles_;
    std::vector<Container> open_;
    std::vector<std::string> path_; ///< The latest key in each open container.
    bool isInTiles_ = false;
};

} // namespace

JsonDocument::JsonDocument(std::string_view source, std::size_t lineOfStart, HoldsTiles holdsTiles)
    : text(source), firstLine(lineOfStart) {
    DocumentBuilder(*this, holdsTiles).build();
}

std::size_t JsonDocument::lineAt(std::size_t offset) const {
    if (offset < countedTo_)
        lineEnds_ -= std::ranges::count(text.substr(offset, countedTo_ - offset), '\n');
    else
        lineEnds_ += std::ranges::count(text.substr(countedTo_, offset - countedTo_), '\n');
    countedTo_ = offset;
    return firstLine + lineEnds_;
}

} // namespace waywright::formats
