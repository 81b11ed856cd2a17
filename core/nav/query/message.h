#pragma once

#include <waywright/base/text.h>
#include <waywright/geometry/vec2.h>

namespace waywright::detail {

/// An id, to be written in quotes.
struct Named {
    std::string_view id;
};

inline void appendPart(std::string& text, std::string_view part) {
    text.append(part);
}
inline void appendPart(std::string& text, double number) {
    appendNumber(text, number);
}
inline void appendPart(std::string& text, Named name) {
    text.append("\"").append(name.id).append("\"");
}

inline void appendPart(std::string& text, Vec2 point) {
    appendNumber(text.append("("), point.x, 2);
    appendNumber(text.append(", "), point.y, 2);
    text.append(")");
}

/// Appends to a message in place, so that a reused message allocates nothing.
template <class... Parts>
void appendMessage(std::string& text, const Parts&... parts) {
    (appendPart(text, parts), ...);
}

} // namespace waywright::detail
