#include "commands.h"
#include "console.h"

#include <waywright/formats/object_file.h>

namespace waywright::cli {
namespace {

struct ObjectOptions {
    std::string map;
    std::string id;
    std::string objectFile;
    std::string out;
    std::optional<Place> at;
    Pose pose;
    bool json = false;
    bool force = false;
};

Result<> runObjectSave(const ObjectOptions& options) {
    const auto map = openMap(options.map);
    if (!map)
        return map.error();
    const auto object = extractObject(*map, options.id);
    const WriteGuard guard = WriteGuard().force(options.force).protect(options.map).protect(*map);
    return object ? saveObject(*object, options.objectFile, guard) : inFile(options.map, object.error());
}

Result<> runObjectPlace(const ObjectOptions& options) {
    const Place at = options.at.value_or(Place{});
    if (at.z)
        return Error{{}, "--at", "give the height with --elevation"};
    auto map = openMap(options.map);
    if (!map)
        return map.error();
    const auto object = loadObject(options.objectFile);
    if (!object)
        return object.error();
    const std::string parent = at.surface.empty() ? map->world().id : at.surface;
    const auto id = placeObject(*map, *object, parent, {at.at, options.pose.rotation, options.pose.elevation});
    if (!id)
        return inFile(options.map, id.error());
    std::error_code missing;
    const bool isInPlace = isLossless(options.out) && std::filesystem::equivalent(options.map, options.out, missing);
    const WriteGuard guard = WriteGuard().force(options.force).protect(options.map).protect(options.objectFile);
    if (auto stored = isInPlace ? updateMap(*map, options.out) : storeMap(*map, options.out, guard); !stored)
        return stored;
    print(options.json ? JsonWriter().beginObject().field("id", *id).end().text()
                       : "Placed " + *id + " at " + describe(Place{parent, at.at}));
    return {};
}

} // namespace

void addObjectCommand(Command program) {
    const std::string saveExample = "  waywright object save river.wwmap bridge bridge.wwobj";
    const std::string placeExample =
        "  waywright object place town.wwmap bridge.wwobj town.wwmap --at 12,4 --rotation 90";
    const auto options = std::make_shared<ObjectOptions>();
    const Command object = program.add("object", "Reuse a routable object, such as a bridge or a ship",
                                       "Examples:\n" + saveExample + "\n" + placeExample);

    const Command save =
        object.add("save", "Write an object with its children, terrains and portals", "Example:\n" + saveExample);
    save.argument("MAP", options->map, "The map that holds it");
    save.argument("ID", options->id, "The object's id");
    save.argument("OUT", options->objectFile, "The .wwobj file to write");
    addForceFlag(save, options->force);
    save.onRun([options] { return runObjectSave(*options); });

    const Command place =
        object.add("place", "Add an object to a map and join it to the ground", "Example:\n" + placeExample);
    place.argument("MAP", options->map, "The map to add it to");
    place.argument("OBJECT", options->objectFile, "A .wwobj file");
    place.argument("OUT", options->out, "The map to write, which may be MAP");
    addPlaceOption(place, "--at", options->at, "Its origin: X,Y in the world, or PARENT:X,Y");
    place.require("--at");
    place.signedOption("--rotation", "DEGREES", options->pose.rotation, "Turns +x toward +y (default 0)");
    place.signedOption("--elevation", "HEIGHT", options->pose.elevation, "Over its parent (default 0)");
    place.flag("--json", options->json, "Print its id as JSON");
    addForceFlag(place, options->force);
    place.onRun([options] { return runObjectPlace(*options); });
}

} // namespace waywright::cli
