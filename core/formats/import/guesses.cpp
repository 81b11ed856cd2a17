#include "import/guesses.h"

#include "import/coverage.h"
#include "import/verdicts.h"

namespace waywright::formats {
namespace {

/// A layer of where one may walk outranks the art.
void keepToMask(Reading& reading, std::uint32_t mask) {
    const std::string name = excerpt(reading.layers[mask].name);
    reading.fill = {"wall", Basis::Guess, "the layer " + name + " seems to cover all that can be walked"};
    for (std::uint32_t layer = 0; layer < reading.layers.size(); ++layer)
        for (Evidence& value : reading.evidence[layer].values)
            if (layer != mask && value.form == Form::Tile && value.verdict.outcome.basis != Basis::Stated)
                value.verdict = {.outcome = {"", Basis::Evident, "the layer " + name + " says what can be walked"},
                                 .isOfLayer = true};
}

/// A floor that is drawn only in places may have nothing beside it.
void judgeFill(Reading& reading, const FileFacts& file) {
    bool isCovered = false;
    std::optional<std::uint32_t> floor;
    for (std::uint32_t layer = 0; layer < reading.layers.size(); ++layer) {
        const LayerFacts& facts = file.layers[layer];
        const bool isMask =
            facts.name.sense == Sense::Walkable && facts.cells > 0 && !file.statesWalls && !file.namesWalls;
        if (isMask && !facts.isFull)
            return keepToMask(reading, layer);
        isCovered = isCovered || facts.isFull;
        const auto isFloor = [](const Evidence& value) {
            return hasAnyOf(wordsOf(senseOf(value.own.names).name), "floor walkable");
        };
        const LayerEvidence& said = reading.evidence[layer];
        if (facts.isBase && !file.hasCollisionLayer &&
            (hasAnyOf(wordsOf(facts.name.name), "floor") ||
             (said.values.front().form == Form::Number && std::ranges::any_of(said.values, isFloor))))
            floor = layer;
    }
    if (floor && !isCovered)
        reading.fill = {"wall", Basis::Guess,
                        "the floor in " + excerpt(reading.layers[*floor].name) + " is drawn only in places"};
}

/// No doubt matters on ground that is blocked anyway, while a bridge over such ground raises one.
void weighDoubts(Reading& reading) {
    const auto overlaps = overlapsWithWalls(reading);
    for (std::size_t layer = 0; layer < overlaps.size(); ++layer)
        for (std::size_t index = 0; index < overlaps[layer].size(); ++index) {
            const Overlap& overlap = overlaps[layer][index];
            Verdict& verdict = reading.evidence[layer].values[index].verdict;
            Outcome& outcome = verdict.outcome;
            if (outcome.basis == Basis::Guess && overlap.openSpot)
                reading.layers[layer].values[index].at = *overlap.openSpot;
            else if (outcome.basis == Basis::Guess && overlap.blockedSpot && verdict.rank == Rank::Art)
                outcome = {outcome.becomes, Basis::Evident, "it lies only on ground that is blocked anyway"};
            if (outcome.becomes == "ground" && verdict.rank == Rank::Stated && overlap.blockedSpot &&
                overlap.isAboveWall) {
                outcome = {outcome.becomes, Basis::Guess,
                           "it lies over something solid, which the game may or may not let it cross"};
                reading.layers[layer].values[index].at = *overlap.blockedSpot;
            }
        }
}

} // namespace

void judgeValues(Reading& reading) {
    const auto isSettled = [](const LayerEvidence& layer) {
        return std::ranges::all_of(layer.values, [](const Evidence& value) { return value.form == Form::Settled; });
    };
    if (std::ranges::all_of(reading.evidence, isSettled))
        return;
    const FileFacts file = factsOf(reading);
    for (std::uint32_t layer = 0; layer < reading.layers.size(); ++layer) {
        reading.layers[layer].isAside =
            reading.evidence[layer].isHidden || reading.evidence[layer].isParallax ||
            isAmong(file.layers[layer].name.sense, {Sense::Trigger, Sense::Effect, Sense::Overhead});
        for (std::size_t index = 0; index < reading.layers[layer].values.size(); ++index)
            if (const ValueRef value{layer, static_cast<std::uint16_t>(index)};
                reading.evidenceOf(value).form != Form::Settled)
                reading.evidenceOf(value).verdict = verdictOf(reading, file, value);
    }
    judgeFill(reading, file);
    weighDoubts(reading);
}

} // namespace waywright::formats
