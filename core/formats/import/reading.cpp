#include "import/reading.h"

#include <waywright/formats/files.h>
#include <waywright/map/limits.h>
#include <waywright/map/structure.h>

#include "refusal.h"

namespace waywright::formats {

std::uint32_t Reading::layerNamed(const std::string& name, SourceLayer::Kind kind) {
    const auto [found, isNew] = layerIndex_.try_emplace({name, kind}, layers.size());
    if (isNew) {
        layers.push_back({name, kind});
        isHidden.push_back(false);
        valueIndex_.emplace_back();
    }
    return found->second;
}

Entry Reading::entryFor(std::uint32_t layer, const SourceValue& value) {
    std::vector<SourceValue>& values = layers[layer].values;
    const auto [found, isNew] = valueIndex_[layer].try_emplace(value.name, values.size());
    if (isNew && values.size() == Patch::nothing)
        refuse("layer " + excerpt(layers[layer].name), "it is past the limit of 65,535 different values");
    if (isNew)
        values.push_back(value);
    return {layer, found->second};
}

Patch& Reading::addPatch(std::uint32_t layer, std::int64_t width, std::int64_t height, const std::string& place) {
    if (const Result<> verdict = checkGridSize(width, height); !verdict)
        refuse(place, verdict.error().cause);
    if (cells_ += width * height; cells_ > limits::importedCells)
        refuse(place, "the layers unpack past the limit of " + std::to_string(limits::importedCells) + " cells");
    return patches.emplace_back(
        Patch{.layer = layer, .width = static_cast<int>(width), .height = static_cast<int>(height)});
}

void Reading::addFigure(Figure figure) {
    if (figures.size() == limits::shapesPerSurface)
        refuse("layer " + excerpt(layers[figure.entry.layer].name),
               "the file is past the limit of " + std::to_string(limits::shapesPerSurface) + " shapes");
    ++(*this)[figure.entry].count;
    figures.push_back(std::move(figure));
}

std::optional<std::uint32_t> Reading::findPicture(const std::filesystem::path& file) {
    const auto [found, isNew] = pictureIndex_.try_emplace(file.string());
    if (std::error_code missing; isNew && std::filesystem::is_regular_file(file, missing)) {
        found->second = art.pictures.size();
        art.pictures.push_back(file.string());
    }
    if (isNew && !found->second)
        missingPictures.push_back(file.filename().string());
    return found->second;
}

void Reading::addSprite(const Sprite& sprite) {
    constexpr std::size_t mostSprites = 4'000'000;
    if (wantsArt && art.sprites.size() < mostSprites)
        art.sprites.push_back(sprite);
}

Box Reading::bounds() const {
    std::vector<Vec2> corners;
    for (const Room& room : rooms)
        corners.insert(corners.end(), {room.box.min, room.box.max});
    const Box box = Box::around(corners);
    return {{std::floor(box.min.x), std::floor(box.min.y)}, {std::ceil(box.max.x), std::ceil(box.max.y)}};
}

Result<std::string> readLinkedText(const std::filesystem::path& file) {
    if (std::error_code missing; !std::filesystem::is_regular_file(file, missing))
        return Error{file.string(), {}, "there is no such file"};
    return readTextFile(file);
}

std::filesystem::path linkedPath(const std::filesystem::path& from, std::string name) {
    std::ranges::replace(name, '\\', '/');
    return (from.parent_path() / name).lexically_normal();
}

} // namespace waywright::formats
