#include "wwmap/wwmap.h"

#include <waywright/formats/object_file.h>
#include <waywright/formats/refusal.h>

namespace waywright {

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
