#include <waywright/base/text.h>
#include <waywright/replay/run_event.h>

namespace waywright {

std::string RunEvent::deed() const {
    constexpr std::array<std::pair<const char*, const char*>, 5> words{
        {{"arrives", ""}, {"replans", ""}, {"takes", " "}, {"waits", " for "}, {"is stuck", " behind "}}};
    const auto [verb, link] = words.at(static_cast<std::size_t>(kind));
    return verb + (other.empty() ? "" : link + inQuotes(other));
}

} // namespace waywright
