#include "import/classifier.h"
#include "import/merge.h"

#include <waywright/base/text.h>
#include <waywright/formats/import.h>
#include <waywright/formats/refusal.h>
#include <waywright/map/limits.h>
#include <waywright/map/structure.h>

namespace waywright {
namespace {

using formats::ParsedSource;

auto importerFor(const std::filesystem::path& path) {
    const FileFormat* format = formatOf(path);
    return format ? format->importer : nullptr;
}

[[noreturn]] void refuseUnknownSource() {
    // Text grids come first in the table but last in the message, which ends "CSV and text grid files".
    std::string first;
    std::string others;
    for (const FileFormat& format : mapFormats())
        if (first.empty())
            first = format.importName;
        else if (!format.importName.empty())
            others.append(format.importName) += ", ";
    formats::refuse({}, "only " + others + first + " files can be imported");
}

void refuseInapplicableOptions(const Source& source, const ParsedSource& parsed) {
    if (source.height && !parsed.cellPixels)
        formats::refuse({}, "only an image can be read as heights");
    if (source.cellPixels && !parsed.cellPixels)
        formats::refuse({}, "only an image has a choice of how many pixels make a cell");
    if (source.zeroIsOpen && !parsed.zeroIsOpen.has_value())
        formats::refuse({}, "only a grid of numbers has a choice of what 0 means");
    if (!source.level.empty() && parsed.levels.empty())
        formats::refuse({}, "only an LDtk project or a Tiled world has levels to choose from");
}

void warnOfMissingArt(ParsedSource& parsed) {
    const auto& missing = parsed.missingPictures;
    if (!missing.empty())
        parsed.warnings.push_back("some art is not shown: cannot find the image " + inQuotes(missing.front()) +
                                  (missing.size() > 1 ? " and " + std::to_string(missing.size() - 1) + " more" : ""));
}

} // namespace

Result<ImportedFile> ImportedFile::read(const Source& source, std::span<const Terrain> terrains, bool withArt) {
    return formats::catchRefusal<ImportedFile>(source.file, [&] {
        const auto importer = importerFor(source.file);
        if (!importer)
            refuseUnknownSource();
        auto parsed = std::make_shared<ParsedSource>();
        parsed->terrains.assign(terrains.begin(), terrains.end());
        for (const Terrain& terrain : builtInTerrains())
            parsed->addTerrain(terrain);
        parsed->wantsArt = withArt;
        importer(source, *parsed);
        refuseInapplicableOptions(source, *parsed);
        const Box bounds = parsed->bounds();
        if (!(length(bounds.min) + length(bounds.max) < limits::magnitude))
            formats::refuse({}, "the map lies past the limit of coordinates");
        formats::orThrow(checkGridSize(std::llround(bounds.size().x), std::llround(bounds.size().y)));
        formats::classifyValues(*parsed);
        // A project's choices do not apply to a grid of numbers, whose values differ in meaning between files.
        if (!parsed->zeroIsOpen.has_value())
            parsed->project = formats::findProjectChoices(source.file, parsed->warnings);
        for (const Terrain& terrain : parsed->project.terrains)
            parsed->addTerrain(terrain);
        warnOfMissingArt(*parsed);
        for (Sprite& sprite : parsed->art.sprites)
            sprite.toCells.origin -= bounds.min;
        return ImportedFile(std::move(parsed));
    });
}

const std::vector<SourceLayer>& ImportedFile::layers() const {
    return parsed_->layers;
}

const std::vector<std::string>& ImportedFile::levels() const {
    return parsed_->levels;
}

const Art& ImportedFile::art() const {
    return parsed_->art;
}

Box ImportedFile::bounds() const {
    return parsed_->bounds();
}

const std::vector<Terrain>& ImportedFile::terrains() const {
    return parsed_->terrains;
}

std::optional<double> ImportedFile::cellPixels() const {
    return parsed_->cellPixels;
}

std::optional<bool> ImportedFile::zeroIsOpen() const {
    return parsed_->zeroIsOpen;
}

Outcomes ImportedFile::outcomes(const Source& source) const {
    return formats::outcomesOf(*parsed_, source);
}

std::vector<ValueRef> ImportedFile::valuesAt(Vec2 point) const {
    return parsed_->valuesAt(point + bounds().min);
}

void ImportedFile::forEachOutline(const std::set<ValueRef>& values,
                                  const std::function<void(const Polygon&)>& visit) const {
    const Affine shift{-bounds().min};
    parsed_->forEachOutline(values, [&](const Polygon& outline) { visit(shift(outline)); });
}

Result<ImportedMap> ImportedFile::toMap(const Source& source) const {
    return formats::catchRefusal<ImportedMap>(source.file, [&] { return formats::newMapFrom(*parsed_, source); });
}

Result<ImportedMap> ImportedFile::into(const Map& map, const Source& source, MergeMode mode) const {
    return formats::catchRefusal<ImportedMap>(source.file,
                                              [&] { return formats::updatedMap(*parsed_, source, map, mode); });
}

const std::filesystem::path& ImportedFile::projectFile() const {
    return parsed_->project.file;
}

Result<> ImportedFile::keepForProject(const Source& source) const {
    return formats::catchRefusal<void>(source.file, [&]() -> Result<> {
        if (projectFile().empty())
            formats::refuse({}, "the choices for a grid of numbers are kept in its map alone");
        formats::keepProjectChoices(*parsed_, source, outcomes(source));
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
