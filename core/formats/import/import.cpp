#include <waywright/formats/import.h>

#include <waywright/base/text.h>
#include <waywright/formats/files.h>

#include "import/guesses.h"
#include "import/map_builder.h"
#include "refusal.h"

namespace waywright {
namespace {

using formats::Reading;
using Reader = void (*)(const Source&, Reading&);

Reader readerFor(const std::filesystem::path& path) {
    const std::string extension = extensionOf(path);
    if (extension == ".tmx" || extension == ".tmj" || extension == ".json")
        return formats::readTiled;
    if (extension == ".ldtk")
        return formats::readLdtk;
    if (extension == ".png")
        return formats::readPicture;
    return extension == ".txt" || extension == ".csv" ? formats::readNumbers : nullptr;
}

void refuseIdleOptions(const Source& source, const Reading& reading) {
    if (source.height && !reading.isPicture)
        formats::refuse({}, "only a PNG can be read as heights");
    if (source.zeroIsOpen && !reading.zeroIsOpen)
        formats::refuse({}, "only a grid of numbers has a choice of what 0 means");
    if (!source.level.empty() && reading.levels.empty())
        formats::refuse({}, "only an LDtk project has levels to choose from");
}

void warnOfMissingArt(Reading& reading) {
    const auto& missing = reading.missingPictures;
    if (!missing.empty())
        reading.warnings.push_back("some art is not shown: cannot find the image " + inQuotes(missing.front()) +
                                   (missing.size() > 1 ? " and " + std::to_string(missing.size() - 1) + " more" : ""));
}

} // namespace

Result<ImportedFile> ImportedFile::read(const Source& source, std::span<const Terrain> terrains, bool withArt) {
    return formats::guarded<ImportedFile>(source.file, [&] {
        const Reader reader = readerFor(source.file);
        if (!reader)
            formats::refuse({}, "only Tiled, LDtk, PNG, CSV and text grid files can be imported");
        auto reading = std::make_shared<Reading>();
        reading->terrains.assign(terrains.begin(), terrains.end());
        for (const Terrain& terrain : builtInTerrains())
            if (!indexOfId(reading->terrains, terrain.id))
                reading->terrains.push_back(terrain);
        reading->wantsArt = withArt;
        reader(source, *reading);
        refuseIdleOptions(source, *reading);
        formats::guessMeanings(*reading);
        warnOfMissingArt(*reading);
        const Vec2 origin = reading->bounds().min;
        for (Sprite& sprite : reading->art.sprites)
            sprite.toCells.origin -= origin;
        return ImportedFile(std::move(reading));
    });
}

const std::vector<SourceLayer>& ImportedFile::layers() const {
    return reading_->layers;
}
const std::vector<std::string>& ImportedFile::levels() const {
    return reading_->levels;
}
const Art& ImportedFile::art() const {
    return reading_->art;
}
Vec2 ImportedFile::origin() const {
    return reading_->bounds().min;
}
const std::vector<Terrain>& ImportedFile::terrains() const {
    return reading_->terrains;
}
const std::string& ImportedFile::guessedFill() const {
    return reading_->fill;
}
bool ImportedFile::isPicture() const {
    return reading_->isPicture;
}
std::optional<bool> ImportedFile::zeroIsOpen() const {
    return reading_->zeroIsOpen;
}

Result<LoadedMap> ImportedFile::toMap(const Source& source) const {
    return formats::guarded<LoadedMap>(source.file,
                                       [&] { return formats::buildMap(*reading_, source, Map::blank(1, 1), true); });
}

Result<LoadedMap> ImportedFile::into(const Map& map, const Source& source) const {
    return formats::guarded<LoadedMap>(source.file, [&] { return formats::buildMap(*reading_, source, map, false); });
}

bool isImportable(const std::filesystem::path& path) {
    return readerFor(path) != nullptr;
}

bool isSameSource(const std::filesystem::path& earlier, const std::filesystem::path& file) {
    return earlier.stem() == file.stem() && readerFor(earlier) == readerFor(file);
}

const std::string& outcomeOf(const Source& source, const SourceLayer& layer, const SourceValue& value) {
    const std::string* outcome = &value.guess;
    int best = 0;
    for (const TerrainRule& rule : source.rules) {
        const int rank = (rule.value.empty() ? 0 : 2) + (rule.layer.empty() ? 0 : 1);
        // A rule for everything is about terrain, not portals.
        const bool isForLayer =
            rule.layer.empty() ? rank > 0 || layer.kind != SourceLayer::Kind::References : rule.layer == layer.name;
        if (rank >= best && isForLayer &&
            (rule.value.empty() || rule.value == value.name || rule.value == value.label)) {
            best = rank;
            outcome = &rule.terrain;
        }
    }
    return *outcome;
}

Result<LoadedMap> importAgain(const Map& map) {
    if (map.sources.empty())
        return Error{{}, {}, "the map was not imported from a file"};
    LoadedMap latest{map};
    // Terrain comes first, since it may change the size over which heights are stretched.
    for (const bool isHeights : {false, true})
        for (const Source& source : map.sources) {
            if (source.height.has_value() != isHeights)
                continue;
            const auto file = ImportedFile::read(source, latest.map.terrains);
            Result<LoadedMap> next = file ? file->into(latest.map, source) : file.error();
            if (!next)
                return next;
            latest.map = next->map;
            latest.warnings.insert(latest.warnings.end(), next->warnings.begin(), next->warnings.end());
        }
    return latest;
}

} // namespace waywright
