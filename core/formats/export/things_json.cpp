#include "export/things_json.h"

#include <waywright/formats/frame_json.h>
#include <waywright/formats/json_fields.h>
#include <waywright/map/map_editing.h>

namespace waywright::exports {

void writeThing(JsonWriter& json, const Job& job, const formats::PlacedThing& thing, Axes axes) {
    json.beginObject().field("kind", thing.kind).field("id", thing.id);
    formats::writeUnlessDefault(json, "name", thing.name);
    if (!thing.surface.empty()) {
        const Vec3 at = job.transform(thing.position);
        json.field("surface", thing.surface);
        json.field("position", axes == Axes::YUp ? std::array{tidy(at.x), tidy(at.z), tidy(at.y)}
                                                 : std::array{tidy(at.x), tidy(at.y), tidy(at.z)});
    }
    Polygon area = job.transform.plan()(thing.area);
    for (Vec2& corner : area)
        corner = tidy(corner);
    formats::writeUnlessDefault(json, "area", area);
    writeGameData(json, *thing.data);
    json.end();
}

void writeFrameAndThings(JsonWriter& json, const Job& job, Axes axes) {
    const auto write = [&](JsonWriter& out, const formats::PlacedThing& thing) { writeThing(out, job, thing, axes); };
    writeFrame(json.key("frame"), job.transform.frame());
    writeGameData(json, job.map().data);
    formats::writeList(json, "markers", formats::placedMarkers(job.world), write);
    formats::writeList(json, "things", formats::thingsWithData(job.world), write);
}

} // namespace waywright::exports
