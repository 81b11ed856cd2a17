#include "tools/library.h"

#include "tools/selection_commands.h"

#include <waywright/formats/map_file.h>
#include <waywright/formats/object_file.h>

namespace waywright::editor {
namespace {

constexpr std::string_view stampExtension = ".wwmap";

} // namespace

std::vector<std::filesystem::path> Library::entries() const {
    std::vector<std::filesystem::path> files;
    std::error_code absent;
    for (const auto& entry : std::filesystem::directory_iterator(folder_, absent))
        if (isObject(entry.path()) || entry.path().extension() == stampExtension)
            files.push_back(entry.path());
    std::ranges::sort(files);
    return files;
}

bool Library::isObject(const std::filesystem::path& entry) {
    return entry.extension() == objectExtension;
}

std::filesystem::path Library::freeFile(std::string name, std::string_view extension) const {
    std::ranges::replace(name, '/', '-');
    // If the folder cannot be created, the save that follows reports it.
    std::error_code ignored;
    std::filesystem::create_directories(folder_, ignored);
    std::filesystem::path file = folder_ / (name + std::string(extension));
    for (int number = 2; std::filesystem::exists(file, ignored); ++number)
        file = folder_ / (name + "-" + std::to_string(number) + std::string(extension));
    return file;
}

Result<> Library::saveSelection(const OpenMap& open, const std::string& name) const {
    if (const auto ids = idsOf(open.selection().chosen, EntityKind::Surface); !ids.empty()) {
        const Result<ObjectTemplate> object = extractObject(open.map(), ids.front());
        return object ? saveObject(*object, freeFile(name, objectExtension)) : object.error();
    }
    const auto stamp = open.selectedCells() ? copySelection(open).stamp : open.toolSettings().stamp;
    if (!stamp)
        return Error{{}, {}, "select an object or some cells first"};
    const Result<Map> map = mapOfStamp(*stamp);
    if (!map)
        return map.error();
    const auto saved = saveMap(*map, freeFile(name, stampExtension));
    return saved ? Result<>() : saved.error();
}

Result<> Library::activate(OpenMap& open, const std::filesystem::path& entry) {
    if (isObject(entry)) {
        Result<ObjectTemplate> object = loadObject(entry);
        if (!object)
            return object.error();
        open.set(&ToolSettings::ownObject, std::make_shared<ObjectTemplate>(*std::move(object)));
        return {};
    }
    const Result<LoadedMap> loaded = loadMap(entry);
    if (!loaded)
        return loaded.error();
    Clipboard stamp{std::make_shared<Stamp>(stampOfMap(loaded->map))};
    return paste(open, stamp, {});
}

} // namespace waywright::editor
