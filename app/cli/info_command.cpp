#include "commands.h"
#include "console.h"

#include <waywright/bake/bake.h>
#include <waywright/base/text.h>
#include <waywright/formats/frame_json.h>
#include <waywright/formats/game_data_json.h>
#include <waywright/nav/markers.h>

namespace waywright::cli {
namespace {

struct InfoOptions {
    std::string map;
    std::string agent;
    bool json = false;
};

constexpr auto infoExamples =
    R"(Counts are over the ground open to one agent type, on all surfaces. A connection group is ground
that is joined at radius 0 without a portal.

Examples:
  waywright info arena.map
  waywright info town.wwmap --agent car --json)";

struct Summary {
    std::string agentType;
    std::vector<MeshStats> surfaces;
    MeshStats total;
};

Summary summarise(const World& world, std::size_t agentType) {
    Summary summary{world.map().agentTypes[agentType].id};
    for (SurfaceIndex index = 0; index < world.map().surfaces.size(); ++index) {
        const MeshStats stats = summary.surfaces.emplace_back(world.mesh(index, agentType).stats());
        summary.total.triangles += stats.triangles;
        summary.total.corridors += stats.corridors;
        summary.total.groups += stats.groups;
        summary.total.bytes += stats.bytes;
        for (std::size_t level = 0; level < stats.levels.size(); ++level)
            summary.total.levels[level] += stats.levels[level];
    }
    return summary;
}

const std::string& typeIdOf(const Agent& agent, const Map& map) {
    return agent.type.empty() ? map.agentTypes.front().id : agent.type;
}

void writeMeshFields(JsonWriter& json, const Surface& surface, const MeshStats& stats) {
    json.field("width", surface.cells.width()).field("height", surface.cells.height());
    json.field("triangles", stats.triangles).field("levels", stats.levels).field("groups", stats.groups);
    json.field("corridors", stats.corridors).field("bytes", stats.bytes).field("cellSize", surface.cellSize);
}

void writeMarkerInfo(JsonWriter& json, const World& world, const Marker& marker) {
    const Vec3 at = markerPosition(world, marker);
    json.beginObject().field("id", marker.id).field("name", markerName(marker));
    json.field("position", std::array{at.x, at.y, at.z});
    if (!marker.area.empty())
        json.field("area", markerArea(world, marker));
    writeGameData(json, marker.data);
    json.end();
}

void printInfoJson(const World& world, const Summary& summary) {
    const Map& map = world.map();
    JsonWriter json;
    writeMeshFields(json.beginObject(), map.world(), summary.total);
    writeFrame(json.key("frame"), frameOf(map).value_or(Frame{}));
    writeGameData(json, map.data);
    json.field("agentType", summary.agentType).key("surfaces").beginArray();
    for (std::size_t index = 0; index < map.surfaces.size(); ++index) {
        const Surface& surface = map.surfaces[index];
        json.beginObject().field("id", surface.id).field("kind", nameOf(surface.kind));
        formats::writeUnlessDefault(json, "parent", surface.parent);
        writeMeshFields(json, surface, summary.surfaces[index]);
        formats::writeIfSet(json, "capacity", surface.capacity);
        json.field("shapes", surface.shapes.size()).end();
    }
    json.end().key("portals").beginArray();
    for (const Portal& portal : map.portals) {
        json.beginObject().field("id", portal.id).field("kind", nameOf(portal.kind));
        json.field("from", portal.from.surface).field("to", portal.to.surface).field("oneWay", portal.oneWay).end();
    }
    json.end().key("agents").beginArray();
    for (const Agent& agent : map.agents) {
        json.beginObject().field("id", agent.id).field("type", typeIdOf(agent, map));
        formats::writeUnlessDefault(json, "goalArea", agent.goalArea);
        json.end();
    }
    json.end().key("markers").beginArray();
    for (const Marker& marker : map.markers)
        writeMarkerInfo(json, world, marker);
    print(json.end().end().text());
}

/// Prints the title, the count and the first items.
template <class Describe>
void printSection(const std::string& title, std::size_t count, Describe describeItem) {
    constexpr std::size_t maxShown = 20;
    print(title + std::to_string(count));
    for (std::size_t index = 0; index < std::min(count, maxShown); ++index)
        print("  " + describeItem(index));
    if (count > maxShown)
        print("  and " + std::to_string(count - maxShown) + " more, which --json lists");
}

std::string sizeOf(const Surface& surface) {
    return std::to_string(surface.cells.width()) + " x " + std::to_string(surface.cells.height()) + " cells" +
           (surface.cellSize == 1 ? "" : " of " + formatNumber(surface.cellSize, 6));
}

std::string markerLine(const Marker& marker) {
    std::string line = marker.id + ": " + (marker.name.empty() ? "" : inQuotes(marker.name) + ", ") +
                       (marker.area.empty() ? "point at " : "area at ") + describe(marker.place);
    for (const std::string& tag : marker.data.tags)
        line += (&tag == marker.data.tags.data() ? ", tagged " : ", ") + tag;
    return line;
}

void printInfo(const World& world, const Summary& summary) {
    const Map& map = world.map();
    using std::to_string;
    const MeshStats& total = summary.total;
    print("Size       " + sizeOf(map.world()));
    if (const auto frame = frameOf(map))
        print("Frame      a unit is " + formatNumber(frame->scale.x, 6) + " x " + formatNumber(frame->scale.y, 6) +
              " in the source, from (" + formatNumber(frame->origin.x) + ", " + formatNumber(frame->origin.y) + ")");
    print("Triangles  " + to_string(total.triangles) + " open to " + summary.agentType);
    print("Levels     " + to_string(total.levels[0]) + " alone, " + to_string(total.levels[1]) + " in dead ends, " +
          to_string(total.levels[2]) + " in corridors, " + to_string(total.levels[3]) + " junctions");
    print("Groups     " + to_string(total.groups));
    print("Memory     " + formatNumber(static_cast<double>(total.bytes) / 1024, 1) + " KiB");
    printSection("Surfaces   ", map.surfaces.size(), [&](std::size_t index) {
        const Surface& surface = map.surfaces[index];
        return surface.id + ": " + std::string(nameOf(surface.kind)) +
               (surface.parent.empty() ? "" : " in " + surface.parent) + ", " + sizeOf(surface) + ", " +
               to_string(summary.surfaces[index].triangles) + " triangles" +
               (surface.capacity && surface.moves() ? ", carries " + to_string(*surface.capacity) : "");
    });
    printSection("Portals    ", map.portals.size(), [&](std::size_t index) {
        const Portal& portal = map.portals[index];
        return portal.id + ": " + std::string(nameOf(portal.kind)) + ", " + portal.from.surface +
               (portal.oneWay ? " -> " : " <-> ") + portal.to.surface;
    });
    printSection("Agents     ", map.agents.size(), [&](std::size_t index) {
        const Agent& agent = map.agents[index];
        const std::string line = agent.id + ": " + typeIdOf(agent, map) + ", " + describe(agent.start);
        if (!agent.goalArea.empty())
            return line + " -> marker " + agent.goalArea;
        return line + (agent.goal ? " -> " + describe(*agent.goal) : "");
    });
    printSection("Markers    ", map.markers.size(), [&](std::size_t index) { return markerLine(map.markers[index]); });
}

Result<> runInfo(const InfoOptions& options) {
    const auto map = openMap(options.map);
    if (!map)
        return map.error();
    const World world = bake(*map);
    const auto agentType = world.findAgentType(options.agent);
    if (!agentType)
        return Error{options.map, "--agent", inQuotes(options.agent) + " is neither an agent type nor an agent"};
    (options.json ? printInfoJson : printInfo)(world, summarise(world, *agentType));
    return {};
}

} // namespace

void addInfoCommand(Command program) {
    const auto options = std::make_shared<InfoOptions>();
    const Command command = program.add("info", "Describe a map and its navigation mesh", infoExamples);
    command.argument("MAP", options->map, "A map in any readable format");
    command.option("--agent", "ID", options->agent, "Count the mesh of this agent type or agent");
    command.flag("--json", options->json, "Print JSON");
    command.onRun([options] { return runInfo(*options); });
}

} // namespace waywright::cli
