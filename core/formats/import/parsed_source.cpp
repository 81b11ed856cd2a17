#include "import/parsed_source.h"

#include <waywright/formats/files.h>
#include <waywright/formats/refusal.h>
#include <waywright/map/limits.h>
#include <waywright/map/structure.h>

#include <cassert>

namespace waywright::formats {
namespace {

std::size_t bytesOf(const SourceObject& sourceObject) {
    std::size_t bytes = sourceObject.name.size() + sourceObject.id.size() + sourceObject.route.size() * sizeof(Vec2);
    for (const Polygon& outline : sourceObject.outlines)
        bytes += outline.size() * sizeof(Vec2);
    for (const std::string& tag : sourceObject.data.tags)
        bytes += sizeof(std::string) + tag.size();
    for (const CustomProperty& property : sourceObject.data.properties) {
        bytes += sizeof(CustomProperty) + property.name.size();
        if (const auto* text = std::get_if<std::string>(&property.value))
            bytes += text->size();
        else if (const auto* nested = std::get_if<JsonText>(&property.value))
            bytes += nested->text.size();
    }
    return bytes;
}

std::uint16_t valueUnder(const TilePatch& patch, Vec2 point) {
    const auto valueOf = [&](Cell tile) {
        const bool isInside = tile.x >= 0 && tile.y >= 0 && tile.x < patch.width && tile.y < patch.height;
        return isInside && !patch.values.empty() ? patch.at(tile.x, tile.y) : TilePatch::nothing;
    };
    if (!patch.staggeredGrid)
        return valueOf(
            cellAt({(point.x - patch.corner.x) / patch.step.x, (point.y - patch.corner.y) / patch.step.y}, 1));
    const Cell near = patch.staggeredGrid->tileNear(point);
    for (int y = near.y - 1; y <= near.y + 1; ++y)
        for (int x = near.x - 1; x <= near.x + 1; ++x)
            if (contains(patch.staggeredGrid->outlineOf({x, y}), point))
                return valueOf({x - patch.first.x, y - patch.first.y});
    return TilePatch::nothing;
}

/// Gives a point a small square, so that it can be seen and clicked.
std::vector<Polygon> shownOutlinesOf(const SourceObject& sourceObject) {
    return sourceObject.outlines.empty()
               ? std::vector<Polygon>{cornersOf(Box{sourceObject.at, sourceObject.at}.grown(0.3))}
               : sourceObject.outlines;
}

} // namespace

std::uint32_t ParsedSource::layerNamed(const std::string& name, SourceLayer::Kind kind, const LayerEvidence& given) {
    constexpr std::size_t maxLayersOfOneName = 1000;
    std::vector<std::uint32_t>& sameName = layerIndex_[{name, kind}];
    for (const std::uint32_t known : sameName)
        if (evidence[known].hints == given.hints && evidence[known].isParallax == given.isParallax) {
            evidence[known].isHidden = evidence[known].isHidden && given.isHidden;
            return known;
        }
    if (sameName.size() == maxLayersOfOneName)
        refuse("layer " + excerpt(name), "the file is past the limit of 1,000 layers of one name");
    layers.push_back({sameName.empty() ? name : name + " (" + std::to_string(sameName.size() + 1) + ")", kind});
    evidence.push_back(given);
    valueIndex_.emplace_back();
    return sameName.emplace_back(layers.size() - 1);
}

ValueRef ParsedSource::valueFor(std::uint32_t layer, const SourceValue& value, const Evidence& given) {
    assert(layer < layers.size() && evidence[layer].values.size() == layers[layer].values.size());
    std::vector<SourceValue>& values = layers[layer].values;
    const auto [found, isNew] = valueIndex_[layer].try_emplace(value.name, values.size());
    if (isNew && values.size() == TilePatch::nothing)
        refuse("layer " + excerpt(layers[layer].name), "it is past the limit of 65,535 different values");
    if (isNew) {
        values.push_back(value);
        evidence[layer].values.push_back(given);
    } else if (std::string& unclear = evidenceOf({layer, found->second}).own.unclearProperty; unclear.empty()) {
        unclear = given.own.unclearProperty;
    }
    return {layer, found->second};
}

void ParsedSource::countCells(double cells, const std::string& place) {
    if (cells_ += cells; !(cells_ <= limits::importedCells))
        refuse(place, "the layers unpack past the limit of " + std::to_string(limits::importedCells) + " cells");
}

TilePatch& ParsedSource::addPatch(std::uint32_t layer, std::int64_t width, std::int64_t height,
                                  const std::string& place) {
    if (const Result<> checked = checkGridSize(width, height); !checked)
        refuse(place, checked.error().cause);
    countCells(static_cast<double>(width * height), place);
    return patches.emplace_back(
        TilePatch{.layer = layer, .width = static_cast<int>(width), .height = static_cast<int>(height)});
}

void ParsedSource::addBlock(TilePatch& patch, const TilePatch::Block& block) {
    // A block takes as much memory as this many cells.
    constexpr double minCostInCells = 20;
    countCells(std::max(block.box.size().x * block.box.size().y, minCostInCells),
               "layer " + excerpt(layers[patch.layer].name));
    patch.blocks.push_back(block);
}

void ParsedSource::addObject(SourceObject sourceObject) {
    const auto place = [&] { return "layer " + excerpt(layers[sourceObject.value.layer].name); };
    if (outlines_ += std::max<std::size_t>(sourceObject.outlines.size(), 1); outlines_ > limits::shapesPerSurface)
        refuse(place(), "the file is past the limit of " + std::to_string(limits::shapesPerSurface) + " shapes");
    // A small file can use a large template many times.
    if (objectBytes_ += bytesOf(sourceObject); objectBytes_ > limits::fileBytes)
        refuse(place(), "the objects unpack past the limit of " + std::to_string(limits::fileBytes >> 20U) + " MiB");
    use(sourceObject.value, sourceObject.at);
    objects.push_back(std::move(sourceObject));
}

void ParsedSource::addReference(std::uint32_t layer, const SourceObject& from, const std::string& owner,
                                const std::string& property, const std::string& target) {
    const ValueRef value =
        valueFor(layer, {owner + "." + property}, {ValueKind::Reference, {.names = {property, owner}}});
    use(value, from.at);
    references.push_back({value, from.id, target});
}

void ParsedSource::addTerrain(const Terrain& terrain) {
    if (!indexOfId(terrains, terrain.id))
        terrains.push_back(terrain);
}

Result<std::string> ParsedSource::readLinked(const std::filesystem::path& file) {
    if (std::error_code missing; !std::filesystem::is_regular_file(file, missing))
        return Error{file.string(), {}, "there is no such file"};
    linked.insert(std::filesystem::absolute(file).lexically_normal().string());
    return readTextFile(file);
}

std::optional<std::uint32_t> ParsedSource::findPicture(const std::filesystem::path& file) {
    const auto [found, isNew] = pictureIndex_.try_emplace(file.string());
    if (std::error_code missing; isNew && std::filesystem::is_regular_file(file, missing)) {
        found->second = art.pictures.size();
        art.pictures.push_back(file.string());
        linked.insert(std::filesystem::absolute(file).lexically_normal().string());
    }
    if (isNew && !found->second)
        missingPictures.push_back(file.filename().string());
    return found->second;
}

void ParsedSource::addSprite(const Sprite& sprite) {
    constexpr std::size_t maxSprites = 4'000'000;
    if (wantsArt && art.sprites.size() < maxSprites)
        art.sprites.push_back(sprite);
}

Box ParsedSource::bounds() const {
    Box box;
    for (const Room& room : rooms)
        box.add(room.box.grown(-1e-9));
    return {{std::floor(box.min.x) + 0.0, std::floor(box.min.y) + 0.0}, {std::ceil(box.max.x), std::ceil(box.max.y)}};
}

std::vector<ValueRef> ParsedSource::valuesAt(Vec2 point) const {
    std::set<ValueRef> found;
    for (const TilePatch& patch : patches) {
        if (patch.storey != 0)
            continue;
        if (const std::uint16_t value = valueUnder(patch, point); value != TilePatch::nothing)
            found.insert({patch.layer, value});
        for (const TilePatch::Block& block : patch.blocks)
            if (block.box.contains(point))
                found.insert({patch.layer, block.value});
    }
    for (const SourceObject& sourceObject : objects)
        if (sourceObject.storey == 0 && !found.contains(sourceObject.value))
            for (const Polygon& outline : shownOutlinesOf(sourceObject))
                if (contains(outline, point))
                    found.insert(sourceObject.value);
    return {found.rbegin(), found.rend()};
}

void ParsedSource::forEachOutline(const std::set<ValueRef>& values,
                                  const std::function<void(const Polygon&)>& visit) const {
    for (const TilePatch& patch : patches) {
        std::vector<bool> isWanted(TilePatch::nothing + 1);
        const auto first = values.lower_bound({patch.layer, 0});
        if (first == values.end() || first->layer != patch.layer || patch.storey != 0)
            continue;
        for (auto value = first; value != values.end() && value->layer == patch.layer; ++value)
            isWanted[value->value] = true;
        for (const TilePatch::Block& block : patch.blocks)
            if (isWanted[block.value])
                visit(cornersOf(block.box));
        for (int y = 0; y < patch.height && !patch.values.empty(); ++y)
            for (int x = 0, end = 1; x < patch.width; x = end++) {
                if (!isWanted[patch.at(x, y)])
                    continue;
                while (!patch.staggeredGrid && end < patch.width && isWanted[patch.at(end, y)])
                    ++end;
                visit(patch.staggeredGrid ? patch.staggeredGrid->outlineOf({patch.first.x + x, patch.first.y + y})
                                          : cornersOf(patch.boxOf(x, end, y)));
            }
    }
    for (const SourceObject& sourceObject : objects)
        if (values.contains(sourceObject.value) && sourceObject.storey == 0)
            std::ranges::for_each(shownOutlinesOf(sourceObject), visit);
}

std::filesystem::path linkedPath(const std::filesystem::path& from, std::string name) {
    std::ranges::replace(name, '\\', '/');
    return (from.parent_path() / name).lexically_normal();
}

std::vector<std::filesystem::path> foldersAbove(const std::filesystem::path& file) {
    std::vector<std::filesystem::path> folders;
    for (auto path = std::filesystem::absolute(file).lexically_normal(); path.has_relative_path();)
        folders.push_back(path = path.parent_path());
    return folders;
}

} // namespace waywright::formats
