#include "import/map_builder.h"

#include "wwmap/wwmap.h"

#include <waywright/base/text.h>
#include <waywright/formats/game_data_json.h>
#include <waywright/formats/refusal.h>
#include <waywright/map/map_editing.h>

namespace waywright::formats {
namespace {

PortalKind portalKindNamed(const std::string& name) {
    const auto* const found = std::ranges::find(portalKindNames, name);
    if (found == portalKindNames.end())
        refuse({}, "references become portals, and " + inQuotes(name) + " is no kind of portal");
    return static_cast<PortalKind>(found - portalKindNames.begin());
}

class EntityMaker {
public:
    EntityMaker(const Reading& reading, const Outcomes& outcomes, const Placement& place, Map& map)
        : reading_(reading), outcomes_(outcomes), place_(place), map_(map) {}

    /// Two objects that refer to each other make one portal.
    void addPortals(Notes& warnings) {
        std::unordered_map<std::string_view, const Figure*> objects;
        for (const Figure& figure : reading_.figures)
            if (!reading_.references.empty() && reading_.evidenceOf(figure.value).form != Form::CollisionShape)
                objects.emplace(figure.id, &figure);
        std::map<std::pair<std::string, std::string>, std::size_t> made;
        for (const Reference& reference : reading_.references) {
            const std::string& kind = outcomes_[reference.value].becomes;
            if (kind.empty() || reference.from == reference.to || made.contains({reference.from, reference.to}))
                continue;
            if (const auto back = made.find({reference.to, reference.from}); back != made.end()) {
                map_.portals.edit(back->second).oneWay = false;
            } else if (!objects.contains(reference.from) || !objects.contains(reference.to)) {
                warnings.push_back("left out a reference in the layer " +
                                   excerpt(reading_.layers[reference.value.layer].name) +
                                   " to an object that was not imported");
            } else {
                const Figure& from = *objects.at(reference.from);
                const Figure& to = *objects.at(reference.to);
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
        for (const Figure& figure : reading_.figures) {
            const Outcome& outcome = outcomes_[figure.value];
            if (!isEntityOutcome(reading_, outcome.becomes))
                continue;
            const std::size_t colon = outcome.becomes.find(':');
            const std::string kind = outcome.becomes.substr(0, colon);
            const std::string type = colon == std::string::npos ? "" : outcome.becomes.substr(colon + 1);
            if (!type.empty() && !indexOfId(map_.agentTypes, type))
                refuse({}, "a rule names the agent type " + inQuotes(type) + ", which the map does not have");
            const Place start{place_.surfaceOf(figure.storey), place_(figure.at)};
            if (kind == "@agent")
                map_.agents.push_back({.id = idOf(figure, "-agent"),
                                       .type = type,
                                       .start = start,
                                       .behaviour = patrolOf(figure),
                                       .data = dataOf(figure)});
            else if (kind == "@spawner")
                map_.spawners.push_back({.id = idOf(figure, "-spawner"),
                                         .type = type,
                                         .start = start,
                                         .behaviour = patrolOf(figure),
                                         .data = dataOf(figure)});
            else if (kind == "@door")
                addDoor(figure);
            else if (kind != "@marker")
                refuse({}, "an object can become @marker, @door, @agent or @spawner, but not " + inQuotes(kind));
            else if (!portalEnds_.contains(&figure) || outcome.basis == Basis::Rule)
                addMarker(figure, start);
        }
    }

private:
    /// A file may repeat an object's id.
    std::string idOf(const Figure& figure, const std::string& ending) {
        std::string id = importedPrefix + figure.id + ending;
        while (const int earlier = uses_[id]++)
            id += "." + std::to_string(earlier);
        return id;
    }

    /// Only a marker has a name of its own.
    static GameData dataOf(const Figure& figure) {
        GameData data = figure.data;
        if (!figure.name.empty() && !data.find("name"))
            data.properties.push_back({"name", figure.name});
        return data;
    }

    std::optional<Behaviour> patrolOf(const Figure& figure) const {
        if (figure.route.size() < 2)
            return std::nullopt;
        Behaviour patrol;
        for (const Vec2 point : figure.route)
            patrol.stops.push_back({{place_.surfaceOf(figure.storey), place_(point)}});
        return patrol;
    }

    /// As offsets from the first, in the source's units.
    JsonText pointsOf(const Polygon& route) const {
        const Vec2 cell = reading_.grid.value_or(SourceGrid{}).cell;
        JsonWriter json;
        json.beginArray();
        for (const Vec2 point : route)
            json.value(tidy(Affine::scaling(cell.x, cell.y)(point - route.front())));
        json.end();
        return std::get<JsonText>(insist(parsePropertyValue(json.text())));
    }

    PortalEnd endAt(const Figure& figure) const {
        return {place_.surfaceOf(figure.storey), {place_(figure.at), place_(figure.at)}};
    }

    void addMarker(const Figure& figure, const Place& place) {
        Marker marker{.id = idOf(figure, ""), .name = figure.name, .place = place, .data = figure.data};
        if (marker.name.empty())
            marker.name =
                figure.data.tags.empty() ? reading_.layers[figure.value.layer].name : figure.data.tags.front();
        if (!figure.route.empty() && !marker.data.find("points"))
            marker.data.properties.push_back({"points", pointsOf(figure.route)});
        if (figure.outlines.size() == 1 && figure.route.empty())
            for (const Vec2 corner : figure.outlines.front())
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

    /// A wall where the object stands, and a portal through it, so that a lock closes the way.
    void addDoor(const Figure& figure) {
        const Vec2 cell{std::floor(figure.at.x), std::floor(figure.at.y)};
        Box box = figure.outlines.empty() ? Box{cell, cell + Vec2{1, 1}} : Box{};
        for (const Polygon& outline : figure.outlines)
            box.add(Box::around(outline));
        Polygon leaf =
            figure.outlines.size() == 1 && figure.outlines[0].size() == 4 ? figure.outlines[0] : cornersOf(box);
        std::ranges::transform(leaf, leaf.begin(), place_);
        const std::size_t index = indexOfId(map_.surfaces, place_.surfaceOf(figure.storey)).value_or(0);
        // It leads between the two faces that have open ground before them, and else between the longer ones.
        const auto merit = [&](std::size_t side) {
            const Vec2 near = edgeOf(leaf, side).at(0.5);
            const Vec2 far = edgeOf(leaf, side + 2).at(0.5);
            const Vec2 out = normalized(near - far) * (place_.cellSize / 2);
            const int open =
                (isOpen(map_.surfaces[index], near + out) ? 1 : 0) + (isOpen(map_.surfaces[index], far - out) ? 1 : 0);
            return std::pair(open, distance(leaf[side], leaf[side + 1]));
        };
        const std::size_t side = merit(1) > merit(0) ? 1 : 0;
        const std::string id = idOf(figure, "-door");
        const std::string surface = map_.surfaces[index].id;
        map_.portals.push_back({.id = id,
                                .kind = PortalKind::Door,
                                .from = {surface, {leaf[side], leaf[side + 1]}},
                                .to = {surface, {leaf[(side + 3) % 4], leaf[side + 2]}},
                                .width = tidy(distance(leaf[side], leaf[side + 1])),
                                .data = dataOf(figure)});
        const TerrainIndex wall = terrainNamed(map_, reading_, "wall");
        map_.surfaces.edit(index).shapes.push_back({id, wall, leaf});
    }

    const Reading& reading_;
    const Outcomes& outcomes_;
    const Placement& place_;
    Map& map_;
    std::set<const Figure*> portalEnds_;
    std::unordered_map<std::string, int> uses_;
};

} // namespace

bool isEntityOutcome(const Reading& reading, const std::string& outcome) {
    return outcome.starts_with('@') && !indexOfId(reading.terrains, outcome);
}

void addEntities(const Reading& reading, const Outcomes& outcomes, const Placement& place, Map& map, Notes& warnings) {
    EntityMaker maker(reading, outcomes, place, map);
    maker.addPortals(warnings);
    maker.addObjects();
}

} // namespace waywright::formats
