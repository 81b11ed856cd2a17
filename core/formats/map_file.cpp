#include "wwmap/wwmap.h"

#include <waywright/formats/map_file.h>
#include <waywright/formats/object_file.h>
#include <waywright/formats/refusal.h>
#include <waywright/map/ids.h>
#include <waywright/map/limits.h>
#include <waywright/map/structure.h>

namespace waywright {
namespace {

/// Returns the file's format if that has the function, and otherwise refuses with the extensions that do.
template <class Function>
const FileFormat& formatWith(Function FileFormat::*function, const std::filesystem::path& path) {
    if (const FileFormat* format = formatOf(path); format && format->*function)
        return *format;
    std::string known;
    for (const FileFormat& format : mapFormats())
        for (const std::string& extension : format.extensions)
            if (format.*function)
                known += (known.empty() ? "" : ", ") + extension;
    formats::refuse({}, "the extension tells the format, and must be one of " + known);
}

} // namespace

std::string_view nameOf(SurfaceKind kind) {
    return formats::surfaceKindNames.at(static_cast<std::size_t>(kind));
}

std::string_view nameOf(PortalKind kind) {
    return formats::portalKindNames.at(static_cast<std::size_t>(kind));
}

Result<LoadedMap> loadMap(const std::filesystem::path& path) {
    return formats::catchRefusal<LoadedMap>(path, [&] {
        LoadedMap loaded;
        loaded.map = formatWith(&FileFormat::read, path).read(path, loaded.warnings);
        return loaded;
    });
}

Result<std::vector<std::string>> saveMap(const Map& map, const std::filesystem::path& path, WriteGuard guard) {
    return formats::catchRefusal<formats::Notes>(path, [&] {
        const FileFormat& format = formatWith(&FileFormat::write, path);
        formats::orThrow(checkStructure(map));
        const Outputs outputs = format.outputs(path);
        formats::orThrow(guard.protect(map).check(outputs));
        formats::Notes notes;
        std::string bytes = format.write(map, path, notes);
        if (bytes.size() > limits::fileBytes)
            formats::refuse({}, "the file would be past the size limit, and could not be opened again");
        if (format.writeSidecar)
            formats::orThrow(guard.write(outputs.back(), format.writeSidecar(map)));
        formats::orThrow(guard.write(outputs.front(), std::move(bytes)));
        return notes;
    });
}

Outputs mapOutputs(const std::filesystem::path& path) {
    const FileFormat* format = formatOf(path);
    return format ? format->outputs(path) : Outputs{{path, OutputKind::Grid}};
}

Result<LoadedMap> parseMap(std::string_view text) {
    return formats::catchRefusal<LoadedMap>({}, [&] {
        LoadedMap loaded;
        loaded.map = formats::readWwmap(text, loaded.warnings);
        return loaded;
    });
}

std::string mapText(const Map& map, const std::filesystem::path& file) {
    return mapText(formats::withFileNames(map, [&](const std::filesystem::path& named) {
        return named.is_absolute() ? named.lexically_proximate(absolute(file).lexically_normal().parent_path()) : named;
    }));
}

std::string mapText(const Map& map) {
    return formats::writeWwmap(withoutRuntimeAgents(map));
}

Result<ObjectTemplate> loadObject(const std::filesystem::path& path) {
    return formats::catchRefusal<ObjectTemplate>(
        path, [&] { return formats::readWwobj(formats::orThrow(readTextFile(path))); });
}

Result<> saveObject(const ObjectTemplate& object, const std::filesystem::path& path, const WriteGuard& guard) {
    return formats::catchRefusal<void>(path, [&] {
        if (extensionOf(path) != objectExtension)
            formats::refuse({}, "an object file's name must end in " + std::string(objectExtension));
        formats::orThrow(checkObject(object));
        return guard.write({path, OutputKind::Object}, formats::writeWwobj(object));
    });
}

} // namespace waywright
