#include "plain/plain_formats.h"
#include "png/png_map.h"
#include "tiled/tiled_writer.h"
#include "wwmap/wwmap.h"

#include <waywright/formats/import.h>
#include <waywright/formats/map_file.h>
#include <waywright/formats/refusal.h>
#include <waywright/map/limits.h>
#include <waywright/map/structure.h>
#include <waywright/navmesh/nav_file.h>

namespace waywright {
namespace {

using formats::Notes;
using FilePath = std::filesystem::path;

struct Codec {
    std::string name;
    std::vector<std::string> extensions;
    Map (*read)(const FilePath&, Notes&);
    std::string (*write)(const Map&, const FilePath&, Notes&);
    bool lossless = false;
};

template <Map (*Parse)(std::string_view, Notes&)>
Map readAsText(const FilePath& path, Notes& warnings) {
    return Parse(formats::insist(readTextFile(path)), warnings);
}

Map importWithGuesses(const FilePath& path, Notes& warnings) {
    const Source source{path.string()};
    ImportedMap imported = formats::insist(formats::insist(ImportedFile::read(source)).toMap(source));
    warnings = std::move(imported.warnings);
    std::ranges::move(openGuesses(imported.map), std::back_inserter(warnings));
    return std::move(imported.map);
}

/// With no choice and no guess made, there is nothing to remember of such a file.
Map openTextGrid(const FilePath& path, Notes& warnings) {
    Map map = importWithGuesses(path, warnings);
    if (openGuesses(map).empty())
        map.sources.clear();
    return map;
}

FilePath folderOf(const FilePath& path) {
    return std::filesystem::absolute(path).lexically_normal().parent_path();
}

Map openWwmap(const FilePath& path, Notes& warnings) {
    return formats::withFileNames(readAsText<formats::readWwmap>(path, warnings),
                                  [&](const FilePath& file) { return (folderOf(path) / file).lexically_normal(); });
}

const std::vector<Codec>& codecs() {
    using namespace formats;
    static const std::vector<Codec> all{
        {"Waywright map",
         {".wwmap"},
         openWwmap,
         [](const Map& map, const FilePath& path, Notes&) { return mapText(map, path); },
         true},
        {"Text grid",
         {".txt", ".csv"},
         openTextGrid,
         [](const Map& map, const FilePath&, Notes& notes) { return writeTextGrid(map, notes); }},
        {"Moving AI map",
         {".map"},
         readAsText<readMovingAiMap>,
         [](const Map& map, const FilePath&, Notes& notes) { return writeMovingAiMap(map, notes); }},
        {"Moving AI scenario", {".scen"}, openScenario, writeScenario},
        {"Tiled map",
         {".tmx", ".tmj"},
         importWithGuesses,
         [](const Map& map, const FilePath& path, Notes& notes) {
             return writeTiled(map, tiledFrameOf(map), path, notes);
         }},
        {"Tiled JSON map", {".json"}, importWithGuesses, nullptr},
        {"Tiled world", {".world"}, importWithGuesses, nullptr},
        {"LDtk project", {".ldtk"}, importWithGuesses, nullptr},
        {"PNG picture",
         {".png"},
         importWithGuesses,
         [](const Map& map, const FilePath&, Notes& notes) { return writePngMap(map, notes); }},
        {"JPEG picture", {".jpg", ".jpeg"}, importWithGuesses, nullptr},
        {"Baked map",
         {".wwnav"},
         [](const FilePath& path, Notes&) { return insist(detail::loadNavFile(path)).world->map; },
         nullptr},
    };
    return all;
}

const Codec& codecFor(const FilePath& path, bool FileFormat::*ability) {
    if (const FileFormat* format = formatOf(path); format && format->*ability)
        return codecs()[format - mapFormats().data()];
    std::string known;
    for (const FileFormat& format : mapFormats())
        for (const std::string& extension : format.extensions)
            if (format.*ability)
                known += (known.empty() ? "" : ", ") + extension;
    formats::refuse({}, "the extension tells the format, and must be one of " + known);
}

} // namespace

const std::vector<FileFormat>& mapFormats() {
    static const std::vector<FileFormat> all = [] {
        std::vector<FileFormat> list;
        for (const Codec& codec : codecs())
            list.push_back(
                {codec.name, codec.extensions, codec.read != nullptr, codec.write != nullptr, codec.lossless});
        return list;
    }();
    return all;
}

const FileFormat* formatOf(const FilePath& path) {
    const std::string extension = extensionOf(path);
    for (const FileFormat& format : mapFormats())
        if (std::ranges::find(format.extensions, extension) != format.extensions.end())
            return &format;
    return nullptr;
}

std::string_view nameOf(SurfaceKind kind) {
    return formats::surfaceKindNames.at(static_cast<std::size_t>(kind));
}

std::string_view nameOf(PortalKind kind) {
    return formats::portalKindNames.at(static_cast<std::size_t>(kind));
}

Result<LoadedMap> loadMap(const FilePath& path) {
    return formats::guarded<LoadedMap>(path, [&] {
        LoadedMap loaded;
        loaded.map = codecFor(path, &FileFormat::readable).read(path, loaded.warnings);
        return loaded;
    });
}

Result<std::vector<std::string>> saveMap(const Map& map, const FilePath& path, WriteGuard guard) {
    return formats::guarded<Notes>(path, [&] {
        const Codec& codec = codecFor(path, &FileFormat::writable);
        formats::insist(checkStructure(map));
        const Outputs outputs = mapOutputs(path);
        formats::insist(guard.spare(map).check(outputs));
        Notes notes;
        std::string bytes = codec.write(map, path, notes);
        if (bytes.size() > limits::fileBytes)
            formats::refuse({}, "the file would be past the size limit, and could not be opened again");
        if (outputs.back().kind == OutputKind::Tileset)
            formats::insist(guard.write(outputs.back(), formats::writeTilesetPicture(map, formats::tiledFrameOf(map))));
        formats::insist(guard.write(outputs.front(), std::move(bytes)));
        return notes;
    });
}

Outputs mapOutputs(const FilePath& path) {
    const std::string extension = extensionOf(path);
    if (extension == ".tmx" || extension == ".tmj")
        return {{path, OutputKind::Tiled}, {formats::tilesetPictureOf(path), OutputKind::Tileset}};
    return {{path, extension == ".wwmap" ? OutputKind::Map : OutputKind::Grid}};
}

Result<LoadedMap> parseMap(std::string_view text) {
    return formats::guarded<LoadedMap>({}, [&] {
        LoadedMap loaded;
        loaded.map = formats::readWwmap(text, loaded.warnings);
        return loaded;
    });
}

std::string mapText(const Map& map, const FilePath& file) {
    return mapText(formats::withFileNames(map, [&](const FilePath& named) {
        return named.is_absolute() ? named.lexically_proximate(folderOf(file)) : named;
    }));
}

std::string mapText(const Map& map) {
    return formats::writeWwmap(map);
}

} // namespace waywright
