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

} // namespace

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

} // namespace waywright::formats
