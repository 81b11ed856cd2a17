#include <waywright/map/portal.h>

namespace waywright {

bool Portal::isLockedFor(std::string_view agent, std::string_view type) const {
    const auto isNamed = [&](const std::string& name) { return name == agent || name == type; };
    return std::ranges::any_of(lockedFor, isNamed) && std::ranges::none_of(keyHolders, isNamed);
}

} // namespace waywright
