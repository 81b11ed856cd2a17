#include "import/guesses.h"

#include "import/classifier.h"

namespace waywright::formats {
namespace {

/// Makes the layer `mask` decide what is walkable: other tiles are left out, and the fill becomes wall.
void applyWalkableMask(ParsedSource& parsed, std::uint32_t mask) {
    const std::string name = excerpt(parsed.layers[mask].name);
    parsed.fill = {"wall", Basis::Guess, "the layer " + name + " seems to cover all that can be walked"};
    for (std::uint32_t layer = 0; layer < parsed.layers.size(); ++layer)
        for (Evidence& value : parsed.evidence[layer].values)
            if (layer != mask && value.kind == ValueKind::Tile && value.classification.outcome.basis != Basis::Stated)
                value.classification = {
                    .outcome = {"", Basis::Evident, "the layer " + name + " says what can be walked"},
                    .isDecidedByLayer = true};
}

/// Guesses that empty cells are walls, if the file draws a floor or a walkable mask only in places.
void classifyFill(ParsedSource& parsed, const FileFacts& file) {
    bool isCovered = false;
    std::optional<std::uint32_t> floor;
    for (std::uint32_t layer = 0; layer < parsed.layers.size(); ++layer) {
        const LayerFacts& facts = file.layers[layer];
        const bool isMask =
            facts.name.category == Category::Walkable && facts.cells > 0 && !file.statesWalls && !file.namesWalls;
        if (isMask && !facts.isFull)
            return applyWalkableMask(parsed, layer);
        isCovered = isCovered || facts.isFull;
        const auto isFloor = [](const Evidence& value) {
            return hasAnyOf(wordsOf(classifyName(value.own.names).name), "floor walkable");
        };
        const LayerEvidence& layerEvidence = parsed.evidence[layer];
        if (facts.isBase && !file.hasCollisionLayer &&
            (hasAnyOf(wordsOf(facts.name.name), "floor") || (layerEvidence.values.front().kind == ValueKind::Number &&
                                                             std::ranges::any_of(layerEvidence.values, isFloor))))
            floor = layer;
    }
    if (floor && !isCovered)
        parsed.fill = {"wall", Basis::Guess,
                       "the floor in " + excerpt(parsed.layers[*floor].name) + " is drawn only in places"};
}

/// Settles guesses that lie only on walls, where they change nothing, and doubts a bridge that lies over a wall.
void reviseGuessesByOverlap(ParsedSource& parsed) {
    const auto overlaps = overlapsWithWalls(parsed);
    for (std::size_t layer = 0; layer < overlaps.size(); ++layer)
        for (std::size_t index = 0; index < overlaps[layer].size(); ++index) {
            const Overlap& overlap = overlaps[layer][index];
            Classification& classification = parsed.evidence[layer].values[index].classification;
            Outcome& outcome = classification.outcome;
            if (outcome.basis == Basis::Guess && overlap.openPoint)
                parsed.layers[layer].values[index].at = *overlap.openPoint;
            else if (outcome.basis == Basis::Guess && overlap.blockedPoint && classification.priority == Priority::Art)
                outcome = {outcome.becomes, Basis::Evident, "it lies only on ground that is blocked anyway"};
            if (outcome.becomes == "ground" && classification.priority == Priority::Stated && overlap.blockedPoint &&
                overlap.isAboveWall) {
                outcome = {outcome.becomes, Basis::Guess,
                           "it lies over something solid, which the game may or may not let it cross"};
                parsed.layers[layer].values[index].at = *overlap.blockedPoint;
            }
        }
}

} // namespace

void classifyValues(ParsedSource& parsed) {
    const auto isDecided = [](const LayerEvidence& layer) {
        return std::ranges::all_of(layer.values,
                                   [](const Evidence& value) { return value.kind == ValueKind::Preclassified; });
    };
    if (std::ranges::all_of(parsed.evidence, isDecided))
        return;
    const FileFacts file = factsOf(parsed);
    for (std::uint32_t layer = 0; layer < parsed.layers.size(); ++layer) {
        parsed.layers[layer].isAuxiliary =
            parsed.evidence[layer].isHidden || parsed.evidence[layer].isParallax ||
            isAmong(file.layers[layer].name.category, {Category::Trigger, Category::Effect, Category::Overhead});
        for (std::size_t index = 0; index < parsed.layers[layer].values.size(); ++index)
            if (const ValueRef value{layer, static_cast<std::uint16_t>(index)};
                parsed.evidenceOf(value).kind != ValueKind::Preclassified)
                parsed.evidenceOf(value).classification = classifyValue(parsed, file, value);
    }
    classifyFill(parsed, file);
    reviseGuessesByOverlap(parsed);
}

} // namespace waywright::formats
