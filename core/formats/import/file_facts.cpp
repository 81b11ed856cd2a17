#include "import/file_facts.h"

#include "import/coverage.h"

namespace waywright::formats {
namespace {

/// Also adds what the layer tells of the file.
LayerFacts layerFactsOf(const Reading& reading, std::uint32_t index, FileFacts& file) {
    const SourceLayer& layer = reading.layers[index];
    const LayerEvidence& said = reading.evidence[index];
    LayerFacts facts{senseOf(said.signs.names)};
    if (layer.values.empty() || layer.kind == SourceLayer::Kind::References || said.isParallax)
        return facts;
    const Sense sense = facts.name.sense;
    const bool isDenied = said.signs.stated && !said.signs.stated->isSolid();
    bool hasBodies = false;
    for (std::size_t at = 0; at < layer.values.size(); ++at) {
        const Evidence& value = said.values[at];
        const Sense own = senseOf(value.own.names).sense;
        const bool isSaidSolid = saysSolid(value.own.stated) || saysSolid(value.ofTileset) ||
                                 isAmong(own, {Sense::Collision, Sense::Solid}) ||
                                 std::ranges::count(value.own.names, "wall") > 0;
        const bool isSolid = isSaidSolid || value.hasShapes || value.form == Form::CollisionShape;
        file.marksByWord = file.marksByWord || (isSaidSolid && !isObject(value.form));
        facts.marksWalls = facts.marksWalls || isSolid;
        facts.unmarked += isSolid || value.own.stated || own <= Sense::Hazard ? 0 : 1;
        facts.solidCells += isSolid ? layer.values[at].count : 0;
        facts.cells += layer.values[at].count;
        facts.walkableCells +=
            value.own.stated && value.own.stated->kind == Statement::Kind::Walkable ? layer.values[at].count : 0;
        if (layer.values[at].count > layer.values[facts.commonest].count)
            facts.commonest = static_cast<std::uint16_t>(at);
        hasBodies = hasBodies || value.form != Form::Point;
        file.namesWalls = file.namesWalls || own == Sense::Wall;
        // An IntGrid is no art, so one with walls in it is the project's collision layer.
        file.hasCollisionLayer = file.hasCollisionLayer || (value.form == Form::Number &&
                                                            (isSolid || own == Sense::Wall || sense == Sense::Wall));
    }
    if (layer.kind == SourceLayer::Kind::Cells) {
        facts.isBase = sense != Sense::Effect && std::ranges::none_of(file.layers, &LayerFacts::isBase);
        const double share = shareCovered(reading, index);
        facts.isFull = share > 0.999;
        facts.isNearlyFull = share > 0.95;
        facts.isUnnamed = std::ranges::all_of(said.signs.names, isDefaultName);
    }
    const bool isWhole = hasBodies && !isDenied;
    file.hasCollisionLayer = file.hasCollisionLayer || (isWhole && sense == Sense::Collision && !facts.name.isMixed);
    file.namesWalls = file.namesWalls || (isWhole && isAmong(sense, {Sense::Wall, Sense::Solid}));
    file.statesWalls = file.statesWalls || file.hasCollisionLayer || saysSolid(said.signs.stated) ||
                       said.className == "wall" || (isWhole && sense == Sense::Solid && !facts.name.isMixed);
    return facts;
}

} // namespace

FileFacts factsOf(const Reading& reading) {
    FileFacts file;
    for (std::uint32_t layer = 0; layer < reading.layers.size(); ++layer)
        file.layers.push_back(layerFactsOf(reading, layer, file));
    std::size_t marked = 0;
    // One solid object says nothing of the tiles around it.
    for (std::size_t layer = 0; layer < file.layers.size(); ++layer)
        if (file.layers[layer].marksWalls && !isObject(reading.evidence[layer].values.front().form))
            marked += file.layers[layer].solidCells;
    const Vec2 size = reading.bounds().size();
    file.marksTooFew = !file.statesWalls && static_cast<double>(marked) < 0.005 * size.x * size.y;
    file.hasOnlyShapes = !file.statesWalls && !file.marksByWord && marked > 0;
    file.statesWalls = file.statesWalls || marked > 0;
    return file;
}

} // namespace waywright::formats
