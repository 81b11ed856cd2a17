#pragma once

#include <waywright/formats/json_writer.h>
#include <waywright/map/frame.h>

namespace waywright {

inline void writeToScreen(JsonWriter& json, const Affine& axes) {
    json.key("toScreen").beginObject().field("origin", axes.origin).field("x", axes.xAxis).field("y", axes.yAxis).end();
}

/// Writes an object with "origin" and "scale", and with "toScreen" unless that is the identity.
inline void writeFrame(JsonWriter& json, const Frame& frame) {
    const auto numbers = [](Vec3 point) { return std::array{point.x, point.y, point.z}; };
    json.beginObject().field("origin", numbers(frame.origin)).field("scale", numbers(frame.scale));
    if (frame.toScreen != Affine{})
        writeToScreen(json, frame.toScreen);
    json.end();
}

} // namespace waywright
