#include <waywright/base/text.h>
#include <waywright/map/exchange.h>

namespace waywright {

std::string describe(const SavedGuess& guess) {
    constexpr std::size_t maxNamed = 3;
    std::string text =
        guess.layer.empty() ? "Where no layer has anything, the ground" : "In the layer " + inQuotes(guess.layer);
    if (guess.values.size() > maxNamed)
        text += ", " + std::to_string(guess.values.size()) + " values such as " + inQuotes(guess.values.front());
    else
        for (const std::string& value : guess.values)
            text += ", " + inQuotes(value);
    text += guess.values.size() > 1 ? " are " : " is ";
    if (guess.terrain.empty())
        text += "left out";
    else if (guess.terrain == entityOutcomes[0])
        text += "only marked, with no wall";
    else
        text += "taken for " + guess.terrain;
    return text + ": " + guess.doubt + ".";
}

} // namespace waywright
