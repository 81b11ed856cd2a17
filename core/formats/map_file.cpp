#include <waywright/formats/map_file.h>

#include "plain/plain_formats.h"
#include "refusal.h"
#include "wwmap/wwmap.h"

#include <waywright/map/limits.h>
#include <waywright/map/structure.h>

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

const std::vector<Codec>& codecs() {
    using namespace formats;
    static const std::vector<Codec> all{
        {"Waywright map",
         {".wwmap"},
         readAsText<readWwmap>,
         [](const Map& map, const FilePath&, Notes&) { return writeWwmap(map); },
         true},
        {"Text grid",
         {".txt", ".csv"},
         readAsText<readTextGrid>,
         [](const Map& map, const FilePath&, Notes& notes) { return writeTextGrid(map, notes); }},
        {"Moving AI map",
         {".map"},
         readAsText<readMovingAiMap>,
         [](const Map& map, const FilePath&, Notes& notes) { return writeMovingAiMap(map, notes); }},
        {"Moving AI scenario", {".scen"}, openScenario, writeScenario},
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

Result<std::vector<std::string>> saveMap(const Map& map, const FilePath& path) {
    return formats::guarded<Notes>(path, [&] {
        const Codec& codec = codecFor(path, &FileFormat::writable);
        formats::insist(checkStructure(map));
        Notes notes;
        const std::string bytes = codec.write(map, path, notes);
        if (bytes.size() > limits::fileBytes)
            formats::refuse({}, "the file would be past the size limit, and could not be opened again");
        formats::insist(writeFileAtomically(path, bytes));
        return notes;
    });
}

Result<LoadedMap> parseMap(std::string_view text) {
    return formats::guarded<LoadedMap>({}, [&] {
        LoadedMap loaded;
        loaded.map = formats::readWwmap(text, loaded.warnings);
        return loaded;
    });
}

std::string mapText(const Map& map) {
    return formats::writeWwmap(map);
}

} // namespace waywright
