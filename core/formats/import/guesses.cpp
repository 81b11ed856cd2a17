#include "import/classifier.h"

namespace waywright::formats {
namespace {

/// Summarises a layer, and adds what it shows about the whole file to `file`.
LayerFacts layerFactsOf(const ParsedSource& parsed, std::uint32_t index, FileFacts& file) {
    const SourceLayer& layer = parsed.layers[index];
    const LayerEvidence& layerEvidence = parsed.evidence[index];
    LayerFacts facts{classifyName(layerEvidence.hints.names)};
    if (layer.values.empty() || layer.kind == SourceLayer::Kind::References || layerEvidence.isParallax)
        return facts;
    const Category category = facts.name.category;
    const bool isDenied = layerEvidence.hints.stated && !layerEvidence.hints.stated->isSolid();
    bool hasBodies = false;
    for (std::size_t at = 0; at < layer.values.size(); ++at) {
        const Evidence& value = layerEvidence.values[at];
        const Category own = classifyName(value.own.names).category;
        const bool isSaidSolid = saysSolid(value.own.stated) || saysSolid(value.tilesetFlag) ||
                                 isAmong(own, {Category::Collision, Category::Solid}) ||
                                 std::ranges::count(value.own.names, "wall") > 0;
        const bool isSolid = isSaidSolid || value.hasShapes || value.kind == ValueKind::CollisionShape;
        file.marksByPropertyOrName = file.marksByPropertyOrName || (isSaidSolid && !isObject(value.kind));
        facts.marksWalls = facts.marksWalls || isSolid;
        facts.unmarked += isSolid || value.own.stated || own <= Category::Hazard ? 0 : 1;
        facts.solidCells += isSolid ? layer.values[at].count : 0;
        facts.cells += layer.values[at].count;
        facts.walkableCells +=
            value.own.stated && value.own.stated->kind == CollisionFlag::Kind::Walkable ? layer.values[at].count : 0;
        if (layer.values[at].count > layer.values[facts.commonest].count)
            facts.commonest = static_cast<std::uint16_t>(at);
        hasBodies = hasBodies || value.kind != ValueKind::Point;
        file.namesWalls = file.namesWalls || own == Category::Wall;
        // An IntGrid is data and not art, so one with walls in it is the project's collision layer.
        file.hasCollisionLayer =
            file.hasCollisionLayer ||
            (value.kind == ValueKind::Number && (isSolid || own == Category::Wall || category == Category::Wall));
    }
    if (layer.kind == SourceLayer::Kind::Cells) {
        facts.isBase = category != Category::Effect && std::ranges::none_of(file.layers, &LayerFacts::isBase);
        const double share = shareCovered(parsed, index);
        facts.isFull = share > 0.999;
        facts.isNearlyFull = share > 0.95;
        facts.isUnnamed = std::ranges::all_of(layerEvidence.hints.names, isDefaultName);
    }
    const bool isWhole = hasBodies && !isDenied;
    file.hasCollisionLayer =
        file.hasCollisionLayer || (isWhole && category == Category::Collision && !facts.name.isAmbiguous);
    file.namesWalls = file.namesWalls || (isWhole && isAmong(category, {Category::Wall, Category::Solid}));
    file.statesWalls = file.statesWalls || file.hasCollisionLayer || saysSolid(layerEvidence.hints.stated) ||
                       layerEvidence.className == "wall" ||
                       (isWhole && category == Category::Solid && !facts.name.isAmbiguous);
    return facts;
}

FileFacts factsOf(const ParsedSource& parsed) {
    FileFacts file;
    for (std::uint32_t layer = 0; layer < parsed.layers.size(); ++layer)
        file.layers.push_back(layerFactsOf(parsed, layer, file));
    std::size_t marked = 0;
    // One solid object says nothing of the tiles around it.
    for (std::size_t layer = 0; layer < file.layers.size(); ++layer)
        if (file.layers[layer].marksWalls && !isObject(parsed.evidence[layer].values.front().kind))
            marked += file.layers[layer].solidCells;
    const Vec2 size = parsed.bounds().size();
    file.marksTooFew = !file.statesWalls && static_cast<double>(marked) < 0.005 * size.x * size.y;
    file.hasOnlyShapes = !file.statesWalls && !file.marksByPropertyOrName && marked > 0;
    file.statesWalls = file.statesWalls || marked > 0;
    return file;
}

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
