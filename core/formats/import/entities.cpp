#include "import/map_builder.h"
#include "wwmap/wwmap.h"

#include <waywright/base/text.h>
#include <waywright/formats/game_data_json.h>
#include <waywright/formats/refusal.h>
#include <waywright/map/map_editing.h>

namespace waywright::formats {
namespace {

PortalKind portalKindNamed(const std::string& name) {
    const auto found = std::ranges::find(portalKindNames, name);
    if (found == portalKindNames.end())
        refuse({}, "references become portals, and " + inQuotes(name) + " is no kind of portal");
    return static_cast<PortalKind>(found - portalKindNames.begin());
}

/// Turns a file's objects and references into portals, markers, doors, agents and spawners.
class EntityMaker {
public:
    EntityMaker(const ParsedSource& parsed, const Outcomes& outcomes, const Placement& place, Map& map)
        : parsed_(parsed), outcomes_(outcomes), place_(place), map_(map) {}

    /// Two objects that refer to each other make one portal.
    void addPortals(Notes& warnings) {
        std::unordered_map<std::string_view, const SourceObject*> objects;
        for (const SourceObject& sourceObject : parsed_.objects)
            if (!parsed_.references.empty() && parsed_.evidenceOf(sourceObject.value).kind != ValueKind::CollisionShape)
                objects.emplace(sourceObject.id, &sourceObject);
        std::map<std::pair<std::string, std::string>, std::size_t> made;
        for (const Reference& reference : parsed_.references) {
            const std::string& kind = outcomes_[reference.value].becomes;
            if (kind.empty() || reference.from == reference.to || made.contains({reference.from, reference.to}))
                continue;
            if (const auto back = made.find({reference.to, reference.from}); back != made.end()) {
                map_.portals.edit(back->second).oneWay = false;
            } else if (!objects.contains(reference.from) || !objects.contains(reference.to)) {
                warnings.push_back("left out a reference in the layer " +
                                   excerpt(parsed_.layers[reference.value.layer].name) +
                                   " to an object that was not imported");
            } else {
                const SourceObject& from = *objects.at(reference.from);
                const SourceObject& to = *objects.at(reference.to);
                made[{reference.from, reference.to}] = map_.portals.size();
                portalEnds_.insert({&from, &to});
                map_.portals.push_back({.id = idOf(from, "-to-" + to.id),
                                        .kind = portalKindNamed(kind),
                                        .from = endAt(from),
                                        .to = endAt(to),
                                        .oneWay = true,
                                        .data = dataOf(from)});
            }
        }
    }

    void addObjects() {
        for (const SourceObject& sourceObject : parsed_.objects) {
            const Outcome& outcome = outcomes_[sourceObject.value];
            if (!isEntityOutcome(parsed_, outcome.becomes))
                continue;
            const std::size_t colon = outcome.becomes.find(':');
            const std::string kind = outcome.becomes.substr(0, colon);
            const std::string type = colon == std::string::npos ? "" : outcome.becomes.substr(colon + 1);
            if (!type.empty() && !indexOfId(map_.agentTypes, type))
                refuse({}, "a rule names the agent type " + inQuotes(type) + ", which the map does not have");
            const Place start{place_.surfaceOf(sourceObject.storey), place_(sourceObject.at)};
            if (kind == "@agent")
                map_.agents.push_back({.id = idOf(sourceObject, "-agent"),
                                       .type = type,
                                       .start = start,
                                       .behaviour = patrolOf(sourceObject),
                                       .data = dataOf(sourceObject)});
            else if (kind == "@spawner")
                map_.spawners.push_back({.id = idOf(sourceObject, "-spawner"),
                                         .type = type,
                                         .start = start,
                                         .behaviour = patrolOf(sourceObject),
                                         .data = dataOf(sourceObject)});
            else if (kind == "@door")
                addDoor(sourceObject);
            else if (kind != "@marker")
                refuse({}, "an object can become @marker, @door, @agent or @spawner, but not " + inQuotes(kind));
            else if (!portalEnds_.contains(&sourceObject) || outcome.basis == Basis::Rule)
                addMarker(sourceObject, start);
        }
    }

private:
    /// A file may repeat an object's id.
    std::string idOf(const SourceObject& sourceObject, const std::string& ending) {
        std::string id = importedPrefix + sourceObject.id + ending;
        while (const int earlier = uses_[id]++)
            id += "." + std::to_string(earlier);
        return id;
    }

    /// Only markers have a name field, so other things keep the object's name as a property.
    static GameData dataOf(const SourceObject& sourceObject) {
        GameData data = sourceObject.data;
        if (!sourceObject.name.empty() && !data.find("name"))
            data.properties.push_back({"name", sourceObject.name});
        return data;
    }

    std::optional<Behaviour> patrolOf(const SourceObject& sourceObject) const {
        if (sourceObject.route.size() < 2)
            return std::nullopt;
        Behaviour patrol;
        for (const Vec2 point : sourceObject.route)
            patrol.stops.push_back({{place_.surfaceOf(sourceObject.storey), place_(point)}});
        return patrol;
    }

    /// Returns a route's points as offsets from the first, in the source's units.
    JsonText pointsOf(const Polygon& route) const {
        const Vec2 cell = parsed_.grid.value_or(SourceGrid{}).cell;
        JsonWriter json;
        json.beginArray();
        for (const Vec2 point : route)
            json.value(tidy(Affine::scaling(cell.x, cell.y)(point - route.front())));
        json.end();
        return std::get<JsonText>(orThrow(parsePropertyValue(json.text())));
    }

    PortalEnd endAt(const SourceObject& sourceObject) const {
        return {place_.surfaceOf(sourceObject.storey), {place_(sourceObject.at), place_(sourceObject.at)}};
    }

    void addMarker(const SourceObject& sourceObject, const Place& place) {
        Marker marker{
            .id = idOf(sourceObject, ""), .name = sourceObject.name, .place = place, .data = sourceObject.data};
        if (marker.name.empty())
            marker.name = sourceObject.data.tags.empty() ? parsed_.layers[sourceObject.value.layer].name
                                                         : sourceObject.data.tags.front();
        if (!sourceObject.route.empty() && !marker.data.find("points"))
            marker.data.properties.push_back({"points", pointsOf(sourceObject.route)});
        if (sourceObject.outlines.size() == 1 && sourceObject.route.empty())
            for (const Vec2 corner : sourceObject.outlines.front())
                marker.area.push_back(tidy(place_(corner) - place.at));
        map_.markers.push_back(std::move(marker));
    }

    bool isOpen(const Surface& surface, Vec2 point) const {
        const Cell cell = cellAt(point, surface.cellSize);
        if (!surface.cells.contains(cell))
            return false;
        TerrainIndex terrain = surface.cells.at(cell);
        for (const Shape& shape : surface.shapes)
            terrain = contains(shape.polygon, point) ? shape.terrain : terrain;
        return map_.terrains[terrain].cheapest(map_.agentTypes.front().modes) != nullptr;
    }

    /// Adds a wall shape where the object stands and a portal through it, so that locking the portal blocks the path.
    void addDoor(const SourceObject& sourceObject) {
        const Vec2 cell{std::floor(sourceObject.at.x), std::floor(sourceObject.at.y)};
        Box box = sourceObject.outlines.empty() ? Box{cell, cell + Vec2{1, 1}} : Box{};
        for (const Polygon& outline : sourceObject.outlines)
            box.add(Box::around(outline));
        Polygon leaf = sourceObject.outlines.size() == 1 && sourceObject.outlines[0].size() == 4
                           ? sourceObject.outlines[0]
                           : cornersOf(box);
        std::ranges::transform(leaf, leaf.begin(), place_);
        const std::size_t index = indexOfId(map_.surfaces, place_.surfaceOf(sourceObject.storey)).value_or(0);
        // The portal joins the two faces that have open ground in front of them, or else the two longer ones.
        const auto score = [&](std::size_t side) {
            const Vec2 near = edgeOf(leaf, side).at(0.5);
            const Vec2 far = edgeOf(leaf, side + 2).at(0.5);
            const Vec2 out = normalized(near - far) * (place_.cellSize / 2);
            const int open =
                (isOpen(map_.surfaces[index], near + out) ? 1 : 0) + (isOpen(map_.surfaces[index], far - out) ? 1 : 0);
            return std::pair(open, distance(leaf[side], leaf[side + 1]));
        };
        const std::size_t side = score(1) > score(0) ? 1 : 0;
        const std::string id = idOf(sourceObject, "-door");
        const std::string surface = map_.surfaces[index].id;
        map_.portals.push_back({.id = id,
                                .kind = PortalKind::Door,
                                .from = {surface, {leaf[side], leaf[side + 1]}},
                                .to = {surface, {leaf[(side + 3) % 4], leaf[side + 2]}},
                                .width = tidy(distance(leaf[side], leaf[side + 1])),
                                .data = dataOf(sourceObject)});
        const TerrainIndex wall = terrainNamed(map_, parsed_, "wall");
        map_.surfaces.edit(index).shapes.push_back({id, wall, leaf});
    }

    const ParsedSource& parsed_;
    const Outcomes& outcomes_;
    const Placement& place_;
    Map& map_;
    std::set<const SourceObject*> portalEnds_;
    std::unordered_map<std::string, int> uses_;
};

} // namespace

bool isEntityOutcome(const ParsedSource& parsed, const std::string& outcome) {
    return outcome.starts_with('@') && !indexOfId(parsed.terrains, outcome);
}

void addEntities(const ParsedSource& parsed, const Outcomes& outcomes, const Placement& place, Map& map,
                 Notes& warnings) {
    EntityMaker maker(parsed, outcomes, place, map);
    maker.addPortals(warnings);
    maker.addObjects();
}

} // namespace waywright::formats
