#include "import/guesses.h"
#include "import/outcomes.h"
#include "import/update.h"

#include <waywright/base/text.h>
#include <waywright/formats/import.h>
#include <waywright/formats/refusal.h>
#include <waywright/map/limits.h>
#include <waywright/map/structure.h>

namespace waywright {
namespace {

using formats::Reading;

auto importerFor(const std::filesystem::path& path) {
    const FileFormat* format = formatOf(path);
    return format ? format->importer : nullptr;
}

[[noreturn]] void refuseUnknownSource() {
    // The table's first importer, that of text grids, ends the list.
    std::string first;
    std::string others;
    for (const FileFormat& format : mapFormats())
        if (first.empty())
            first = format.importName;
        else if (!format.importName.empty())
            others.append(format.importName) += ", ";
    formats::refuse({}, "only " + others + first + " files can be imported");
}

void refuseInapplicableOptions(const Source& source, const Reading& reading) {
    if (source.height && !reading.cellPixels)
        formats::refuse({}, "only an image can be read as heights");
    if (source.cellPixels && !reading.cellPixels)
        formats::refuse({}, "only an image has a choice of how many pixels make a cell");
    if (source.zeroIsOpen && !reading.zeroIsOpen)
        formats::refuse({}, "only a grid of numbers has a choice of what 0 means");
    if (!source.level.empty() && reading.levels.empty())
        formats::refuse({}, "only an LDtk project or a Tiled world has levels to choose from");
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
        const auto importer = importerFor(source.file);
        if (!importer)
            refuseUnknownSource();
        auto reading = std::make_shared<Reading>();
        reading->terrains.assign(terrains.begin(), terrains.end());
        for (const Terrain& terrain : builtInTerrains())
            reading->addTerrain(terrain);
        reading->wantsArt = withArt;
        importer(source, *reading);
        refuseInapplicableOptions(source, *reading);
        const Box bounds = reading->bounds();
        if (!(length(bounds.min) + length(bounds.max) < limits::magnitude))
            formats::refuse({}, "the map lies past the limit of coordinates");
        formats::insist(checkGridSize(std::llround(bounds.size().x), std::llround(bounds.size().y)));
        formats::judgeValues(*reading);
        // A project's choices do not apply to a grid of numbers, whose values differ in meaning between files.
        if (!reading->zeroIsOpen)
            reading->project = formats::findProjectChoices(source.file, reading->warnings);
        for (const Terrain& terrain : reading->project.terrains)
            reading->addTerrain(terrain);
        warnOfMissingArt(*reading);
        for (Sprite& sprite : reading->art.sprites)
            sprite.toCells.origin -= bounds.min;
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

Box ImportedFile::bounds() const {
    return reading_->bounds();
}

const std::vector<Terrain>& ImportedFile::terrains() const {
    return reading_->terrains;
}

std::optional<double> ImportedFile::cellPixels() const {
    return reading_->cellPixels;
}

std::optional<bool> ImportedFile::zeroIsOpen() const {
    return reading_->zeroIsOpen;
}

Outcomes ImportedFile::outcomes(const Source& source) const {
    return formats::outcomesOf(*reading_, source);
}

std::vector<ValueRef> ImportedFile::valuesAt(Vec2 point) const {
    return reading_->valuesAt(point + bounds().min);
}

void ImportedFile::forEachOutline(const std::set<ValueRef>& values,
                                  const std::function<void(const Polygon&)>& visit) const {
    const Affine shift{-bounds().min};
    reading_->forEachOutline(values, [&](const Polygon& outline) { visit(shift(outline)); });
}

Result<ImportedMap> ImportedFile::toMap(const Source& source) const {
    return formats::guarded<ImportedMap>(source.file, [&] { return formats::newMapFrom(*reading_, source); });
}

Result<ImportedMap> ImportedFile::into(const Map& map, const Source& source, MergeMode mode) const {
    return formats::guarded<ImportedMap>(source.file,
                                         [&] { return formats::updatedMap(*reading_, source, map, mode); });
}

const std::filesystem::path& ImportedFile::projectFile() const {
    return reading_->project.file;
}

Result<> ImportedFile::keepForProject(const Source& source) const {
    return formats::guarded<void>(source.file, [&]() -> Result<> {
        if (projectFile().empty())
            formats::refuse({}, "the choices for a grid of numbers are kept in its map alone");
        formats::keepProjectChoices(*reading_, source, outcomes(source));
        return {};
    });
}

bool isImportable(const std::filesystem::path& path) {
    return importerFor(path) != nullptr;
}

bool isSameSource(const std::filesystem::path& earlier, const std::filesystem::path& file) {
    return earlier.stem() == file.stem() && importerFor(earlier) == importerFor(file);
}

Result<ImportedMap> importAgain(const Map& map, MergeMode mode) {
    if (map.sources.empty())
        return Error{{}, {}, "the map was not imported from a file"};
    ImportedMap latest{map};
    // Terrain comes first, since it may change the size over which heights are stretched.
    for (const bool isHeights : {false, true})
        for (const Source& source : map.sources) {
            if (source.height.has_value() != isHeights)
                continue;
            const auto file = ImportedFile::read(source, latest.map.terrains);
            Result<ImportedMap> next = file ? file->into(latest.map, source, mode) : file.error();
            if (!next)
                return next;
            latest.map = next->map;
            latest.warnings.insert(latest.warnings.end(), next->warnings.begin(), next->warnings.end());
            latest.conflicts.insert(latest.conflicts.end(), next->conflicts.begin(), next->conflicts.end());
        }
    return latest;
}

std::vector<std::string> openGuesses(const Map& map) {
    std::vector<std::string> lines;
    for (const Source& source : map.sources)
        for (const SavedGuess& guess : source.guesses)
            if (guess.isOpen())
                lines.push_back("guess: " + describe(guess));
    return lines;
}

void confirmGuesses(Source& source) {
    for (SavedGuess& guess : source.guesses)
        guess.confirmed = !guess.doubt.empty();
}

} // namespace waywright
