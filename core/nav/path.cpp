#include <waywright/nav/path.h>

namespace waywright {

std::string_view nameOf(PathMode mode) {
    return pathModeNames.at(static_cast<std::size_t>(mode));
}

std::string_view nameOf(PathStatus status) {
    constexpr std::array names{"found", "partial", "unreachable", "invalid"};
    return names.at(static_cast<std::size_t>(status));
}

std::string_view nameOf(ReasonKind kind) {
    constexpr std::array names{"goal-blocked", "locked",       "closed",        "too-narrow", "one-way",
                               "terrain",      "disconnected", "start-blocked", "off-map"};
    return names.at(static_cast<std::size_t>(kind));
}

} // namespace waywright
