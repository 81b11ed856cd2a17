#pragma once

#include <waywright/geometry/vec2.h>

#include <concepts>
#include <ranges>
#include <string>
#include <string_view>
#include <vector>

namespace waywright {

/// A streaming JSON writer. Numbers take their shortest exact form in any locale, and one that is not finite becomes
/// null. It exists because each container chooses its own layout, which keeps saved files small and easy to merge,
/// while nlohmann::json::dump() has one layout for a whole document.
class JsonWriter {
public:
    enum class Layout { OneLine, LineEach };
    enum class Charset { Utf8, Ascii };

    /// With `Ascii`, every other character is written as an escape.
    explicit JsonWriter(Charset charset = Charset::Utf8) : charset_(charset) {}

    JsonWriter& beginObject(Layout layout = Layout::OneLine) { return open('{', '}', layout); }
    JsonWriter& beginArray(Layout layout = Layout::OneLine) { return open('[', ']', layout); }
    /// Closes the innermost object or array.
    JsonWriter& end();
    JsonWriter& key(std::string_view name);
    /// Adds text that is already JSON.
    JsonWriter& raw(std::string_view json);

    JsonWriter& value(std::string_view text);
    JsonWriter& value(double number);
    JsonWriter& value(float number);
    JsonWriter& value(Vec2 point) { return beginArray().value(point.x).value(point.y).end(); }
    template <std::integral T>
    JsonWriter& value(T number) {
        if constexpr (std::same_as<T, bool>)
            return raw(number ? "true" : "false");
        else
            return raw(std::to_string(number));
    }
    template <std::ranges::range List>
    requires(!std::convertible_to<List, std::string_view>) JsonWriter& value(const List& list) {
        beginArray();
        for (const auto& item : list)
            value(item);
        return end();
    }

    template <class T>
    JsonWriter& field(std::string_view name, const T& content) {
        return key(name).value(content);
    }

    const std::string& text() const { return text_; }

private:
    struct Level {
        char closer;
        Layout layout;
        bool hasItems = false;
    };

    JsonWriter& open(char opener, char closer, Layout layout);
    void separate();
    void startLine();

    Charset charset_;
    std::string text_;
    std::vector<Level> levels_;
    bool afterKey_ = false;
};

} // namespace waywright
