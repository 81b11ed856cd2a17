#include "wwmap/sections.h"

#include <waywright/formats/refusal.h>
#include <waywright/map/limits.h>

#include <cmath>

namespace waywright::formats {
namespace {

Background readBackground(const JsonValue& json, Notes& warnings) {
    JsonFields fields(json);
    Background background{fields.get("file").string()};
    fields.read("surface", background.surface);
    fields.read("position", background.position);
    background.pixelSize = fields.get("pixelSize").number();
    fields.read("opacity", background.opacity);
    if (background.file.empty())
        json.refuse("the file's name is empty");
    if (!(std::max(std::abs(background.position.x), std::abs(background.position.y)) <= limits::magnitude))
        json.refuse("the position is past the limit");
    if (!(background.pixelSize >= 1 / limits::magnitude && background.pixelSize <= limits::magnitude))
        json.refuse("pixelSize must be positive and within the limit");
    if (!(background.opacity >= 0 && background.opacity <= 1))
        json.refuse("the opacity must be from 0 to 1");
    background.unknown = fields.rest(warnings);
    return background;
}

bool namesAFile(const JsonValue& json) {
    return json.is(JsonType::Object) && JsonFields(json).find("file");
}

} // namespace

void readBackgrounds(JsonFields& rootFields, Map& map, Notes& warnings) {
    const auto field = JsonFields(rootFields).find("backgrounds");
    if (!field || !field->is(JsonType::Array) || std::ranges::none_of(field->items(), namesAFile))
        return;
    try {
        for (const JsonValue& item : field->items())
            map.backgrounds.push_back(readBackground(item, warnings));
        rootFields.get("backgrounds");
    } catch (const Refusal& refusal) {
        map.backgrounds.clear();
        warnings.push_back(refusal.error.message() + "; the backgrounds are kept in the file, but not shown");
    }
}

void writeBackground(JsonWriter& json, const Background& background) {
    json.beginObject().field("file", background.file);
    writeUnlessDefault(json, "surface", background.surface);
    writeUnlessDefault(json, "position", background.position);
    json.field("pixelSize", background.pixelSize);
    writeUnlessDefault(json, "opacity", background.opacity, Background().opacity);
    endWithUnknown(json, background.unknown);
}

} // namespace waywright::formats
