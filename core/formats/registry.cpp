#include "registry.h"

#include "export/job.h"
#include "wwmap/wwmap.h"

#include <waywright/formats/import.h>
#include <waywright/formats/refusal.h>
#include <waywright/navmesh/nav_file.h>

namespace waywright::formats {
namespace {

using FilePath = std::filesystem::path;

/// Reads another tool's file with the default choices, and adds the import's guesses to the warnings.
Map readByImport(const FilePath& path, Notes& warnings) {
    const Source source{path.string()};
    ImportedMap imported = orThrow(orThrow(ImportedFile::read(source)).toMap(source));
    warnings = std::move(imported.warnings);
    std::ranges::move(openGuesses(imported.map), std::back_inserter(warnings));
    return std::move(imported.map);
}

/// A text grid that needed no guess is not remembered as the map's source.
Map openTextGrid(const FilePath& path, Notes& warnings) {
    Map map = readByImport(path, warnings);
    if (openGuesses(map).empty())
        map.sources.clear();
    return map;
}

/// The file names in a .wwmap are relative to its folder. In memory they are absolute.
Map openWwmap(const FilePath& path, Notes& warnings) {
    return withFileNames(readWwmap(orThrow(readTextFile(path)), warnings), [&](const FilePath& file) {
        return (std::filesystem::absolute(path).lexically_normal().parent_path() / file).lexically_normal();
    });
}

std::string exportTiled(exports::Job& job) {
    job.sidecar = writeTilesetPicture(job.map(), job.transform.frame());
    return writeTiled(job.map(), job.transform.frame(), job.file, job.report.notes);
}

template <int Version, int Dimensions>
FileFormat godotRow(const char* id, const char* name) {
    return {.id = id,
            .name = name,
            .extensions = {".tscn"},
            .exporter = [](exports::Job& job) { return exports::writeGodot(job, Version, Dimensions); },
            .kind = OutputKind::Godot,
            .isForOneAgentType = true,
            .hasPolygons = true,
            .scale = Dimensions == 2 ? 32 : 1};
}

/// The table of formats. To add one, put its code in a folder of its own, declare it in registry.h and add a row. Help
/// texts, messages and file dialogs list the rows in this order, and of two exports with one extension the first is the
/// default. Tiled, PNG and .wwnav have separate rows for export, because that list gives them another name or position.
std::vector<FileFormat> formatTable() {
    // clang-format off
    return {
        {.name = "Waywright map", .extensions = {".wwmap"}, .read = openWwmap,
         .write = [](const Map& map, const FilePath& path, Notes&) { return mapText(map, path); },
         .kind = OutputKind::Map, .lossless = true},
        {.id = "wwnav", .name = "Waywright runtime", .extensions = {".wwnav"}, .exporter = exports::writeWwnav,
         .kind = OutputKind::Runtime},
        {.id = "detour", .name = "Detour tiled navmesh", .extensions = {".navmesh", ".bin"},
         .exporter = exports::writeDetour, .kind = OutputKind::Detour, .sidecar = exports::detourSidecarOf,
         .isForOneAgentType = true, .hasPolygons = true, .scale = 1},
        godotRow<4, 3>("godot4-3d", "Godot 4 scene, 3D"),
        godotRow<4, 2>("godot4-2d", "Godot 4 scene, 2D"),
        godotRow<3, 3>("godot3-3d", "Godot 3 scene, 3D"),
        godotRow<3, 2>("godot3-2d", "Godot 3 scene, 2D"),
        {.id = "gltf", .name = "glTF binary navmesh", .extensions = {".glb"}, .exporter = exports::writeGlb,
         .kind = OutputKind::Model, .isForOneAgentType = true, .hasPolygons = true, .scale = 1},
        {.id = "obj", .name = "OBJ navmesh", .extensions = {".obj"}, .exporter = exports::writeObj,
         .kind = OutputKind::Model, .isForOneAgentType = true, .hasPolygons = true, .scale = 1},
        {.id = "json", .name = "JSON navmesh", .extensions = {".json"}, .exporter = exports::writeNavmeshJson,
         .kind = OutputKind::Navmesh, .isForOneAgentType = true, .scale = 1},
        {.id = "tmx", .name = "Tiled map (TMX)", .extensions = {".tmx"}, .exporter = exportTiled,
         .kind = OutputKind::Tiled, .sidecar = tilesetPictureOf, .scale = defaultTilePixels, .isScalePerCell = true},
        {.id = "tmj", .name = "Tiled map (TMJ)", .extensions = {".tmj"}, .exporter = exportTiled,
         .kind = OutputKind::Tiled, .sidecar = tilesetPictureOf, .scale = defaultTilePixels, .isScalePerCell = true},
        // An export without an exporter is saved by the row that writes its extension.
        {.id = "png", .name = "PNG picture", .extensions = {".png"}},
        {.id = "text", .name = "Text grid", .extensions = {".txt", ".csv"}, .read = openTextGrid,
         .write = writeTextGrid, .importer = readTextGrid, .importName = "CSV and text grid",
         .isForOneAgentType = true},
        {.id = "movingai", .name = "Moving AI map", .extensions = {".map"}, .read = readMovingAiMap,
         .write = writeMovingAiMap, .isForOneAgentType = true},
        {.id = "scenario", .name = "Moving AI scenario", .extensions = {".scen"}, .read = openScenario,
         .write = writeScenario},
        {.name = "Tiled map", .extensions = {".tmx", ".tmj"}, .read = readByImport,
         .write = [](const Map& map, const FilePath& path, Notes& notes) {
             return writeTiled(map, tiledFrameOf(map), path, notes); },
         .importer = readTiled, .importName = "Tiled", .kind = OutputKind::Tiled, .sidecar = tilesetPictureOf,
         .writeSidecar = [](const Map& map) { return writeTilesetPicture(map, tiledFrameOf(map)); }},
        {.name = "Tiled JSON map", .extensions = {".json"}, .read = readByImport, .importer = readTiled},
        {.name = "Tiled world", .extensions = {".world"}, .read = readByImport, .importer = readTiledWorld},
        {.name = "LDtk project", .extensions = {".ldtk"}, .read = readByImport, .importer = readLdtk,
         .importName = "LDtk"},
        {.name = "PNG picture", .extensions = {".png"}, .read = readByImport,
         .write = writePngMap, .importer = readImage, .importName = "PNG"},
        {.name = "JPEG picture", .extensions = {".jpg", ".jpeg"}, .read = readByImport, .importer = readImage,
         .importName = "JPEG"},
        {.name = "Baked map", .extensions = {".wwnav"},
         .read = [](const FilePath& path, Notes&) { return orThrow(detail::loadNavFile(path)).world->map; }},
    };
    // clang-format on
}

std::vector<FileFormat> formatsExcept(bool (*isLeftOut)(const FileFormat&)) {
    std::vector<FileFormat> rows = formatTable();
    std::erase_if(rows, isLeftOut);
    return rows;
}

} // namespace
} // namespace waywright::formats

namespace waywright {

Outputs FileFormat::outputs(const std::filesystem::path& file) const {
    return sidecar ? Outputs{{file, kind}, sidecar(file)} : Outputs{{file, kind}};
}

const std::vector<FileFormat>& mapFormats() {
    static const auto rows = formats::formatsExcept([](const FileFormat& format) { return !format.read; });
    return rows;
}

const std::vector<FileFormat>& exportFormats() {
    static const auto rows = formats::formatsExcept([](const FileFormat& format) { return format.id.empty(); });
    return rows;
}

const FileFormat* formatOf(const std::filesystem::path& path) {
    const std::string extension = extensionOf(path);
    for (const FileFormat& format : mapFormats())
        if (std::ranges::count(format.extensions, extension) > 0)
            return &format;
    return nullptr;
}

} // namespace waywright
