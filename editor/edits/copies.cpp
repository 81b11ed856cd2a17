#include "edits/copies.h"

#include "edits/moves.h"
#include "edits/references.h"
#include "edits/walls.h"

#include <waywright/map/terrain_edits.h>

namespace waywright::editor {
namespace {

/// Implements pasteThings(). It allocates the new ids first, so that references among the copies can be remapped.
class Copier {
public:
    Copier(const draw::PosedMap& source, const Refs& things, const draw::PosedMap& target, Vec2 shift,
           Contents contents)
        : source_(source), things_(things), target_(target), shift_(shift), contents_(contents),
          aboard_(surfacesAboard(source, things)), ids_(target.map()), edited_{target.map()},
          terrains_(source.map(), edited_.map) {}

    Result<Edited> copy() && {
        const Map& map = source_.map();
        for (const std::string& id : aboard_)
            renamed_[id] = ids_.claim(id);
        forEachPlacedList(map, [&](const auto& list, ThingKind kind) {
            const bool comesAlong = kind == ThingKind::Marker || contents_ == Contents::Everything;
            for (const auto& thing : list)
                if (things_.contains({kind, thing.id}) || (comesAlong && aboard_.contains(homeOf(thing).surface)))
                    renamed_[thing.id] = ids_.claim(thing.id);
        });
        for (const Surface& surface : map.surfaces)
            if (aboard_.contains(surface.id))
                copySurface(surface);
            else
                copyShapes(surface);
        if (!terrains_.outcome())
            return terrains_.outcome().error();
        for (const Portal& portal : map.portals)
            copyPortal(portal);
        copyPlaced(map.agents, edited_.map.agents, ThingKind::Agent);
        copyPlaced(map.spawners, edited_.map.spawners, ThingKind::Spawner);
        copyPlaced(map.obstacles, edited_.map.obstacles, ThingKind::Obstacle);
        copyPlaced(map.markers, edited_.map.markers, ThingKind::Marker);
        for (Background background : map.backgrounds)
            if (aboard_.contains(background.surface)) {
                follow(background.surface);
                edited_.map.backgrounds.push_back(std::move(background));
            }
        for (const Check& check : map.checks)
            if (contents_ == Contents::Everything && aboard_.contains(check.from.surface) &&
                aboard_.contains(check.to.surface))
                copyCheck(check);
        dropDanglingReferences(edited_.map);
        refitDoorways(target_.map(), edited_.map);
        selectSolverForPortals(target_.map(), edited_.map);
        return std::move(edited_);
    }

private:
    /// Replaces an id with that of its copy, if there is one. Adds the agent type it names if the target lacks that.
    void follow(std::string& id) {
        if (const auto copy = renamed_.find(id); copy != renamed_.end())
            id = copy->second;
        else if (const auto type = indexOfId(source_.map().agentTypes, id);
                 type && !indexOfId(edited_.map.agentTypes, id))
            edited_.map.agentTypes.push_back(source_.map().agentTypes[*type]);
    }

    SurfaceIndex hostOf(const std::string& id) const { return surfaceNamed(target_, id); }

    /// Converts a point on a surface that is not copied to the coordinates of the matching target surface.
    Vec2 onHost(const std::string& surface, Vec2 point) const {
        return toLocal(target_, hostOf(surface), source_.toWorld({surface, point}) + shift_);
    }

    /// Converts a surface id and points on that surface to the surface's copy, or else to the matching target surface.
    void carry(std::string& surface, std::initializer_list<Vec2*> points) const {
        if (aboard_.contains(surface)) {
            surface = renamed_.at(surface);
            return;
        }
        for (Vec2* point : points)
            *point = onHost(surface, *point);
        if (!surface.empty())
            surface = target_.map().surfaces[hostOf(surface)].id;
    }

    void copySurface(Surface surface) {
        const bool isRoot = !aboard_.contains(surface.parent);
        Pose pose = surface.pose;
        if (isRoot)
            pose.rotation =
                tidy(pose.rotation + degreesOf(source_.placed(surfaceNamed(source_, surface.parent)).toWorld.xAxis()) -
                     degreesOf(target_.placed(hostOf(surface.parent)).toWorld.xAxis()));
        carry(surface.parent, {&pose.position});
        setPose(surface, pose);
        surface.id = renamed_.at(surface.id);
        changeTerrains(surface, std::ref(terrains_));
        if (isRoot)
            edited_.made.insert({ThingKind::Surface, surface.id});
        edited_.map.surfaces.push_back(std::move(surface));
    }

    void copyShapes(const Surface& surface) {
        std::map<SurfaceIndex, IdSource> ids;
        for (const Shape& original : surface.shapes) {
            if (!things_.contains({ThingKind::Shape, original.id, surface.id}))
                continue;
            Shape shape = original;
            for (Vec2& point : shape.polygon)
                point = source_.toWorld({surface.id, point}) + shift_;
            // A shape outside its surface would be invisible, so it moves to the surface that is there.
            SurfaceIndex index = hostOf(surface.id);
            if (const Box bounds = Box::around(shape.polygon); !bounds.overlaps(target_.placed(index).bounds))
                index = hostOf(target_.placeAt(bounds.centre()).surface);
            for (Vec2& point : shape.polygon)
                point = toLocal(target_, index, point);
            shape.terrain = terrains_(shape.terrain);
            Surface& host = edited_.map.surfaces.edit(index);
            shape.id = ids.try_emplace(index, host).first->second.claim(shape.id);
            edited_.made.insert({ThingKind::Shape, shape.id, host.id});
            host.shapes.push_back(std::move(shape));
        }
    }

    void copyPortal(Portal portal) {
        const bool isCarried = aboard_.contains(portal.from.surface) || aboard_.contains(portal.to.surface);
        if (!isCarried && !things_.contains({ThingKind::Portal, portal.id}))
            return;
        const bool leadsAway = isCarried && !endsBelongTogether(source_, portal);
        portal.id = renamed_[portal.id] = ids_.claim(portal.id);
        for (PortalEnd* end : {&portal.from, &portal.to})
            if (!leadsAway || aboard_.contains(end->surface) || !target_.find(end->surface))
                carry(end->surface, {&end->span.a, &end->span.b});
        for (std::string& id : portal.lockedFor)
            follow(id);
        if (!isCarried)
            edited_.made.insert({ThingKind::Portal, portal.id});
        edited_.map.portals.push_back(std::move(portal));
    }

    template <class Thing>
    void copyPlaced(const SharedList<Thing>& from, SharedList<Thing>& to, ThingKind kind) {
        for (const Thing& original : from) {
            if (!renamed_.contains(original.id))
                continue;
            Thing thing = original;
            follow(thing.id);
            Place& home = homeOf(thing);
            if (aboard_.contains(home.surface))
                follow(home.surface);
            else
                moveHome(source_, target_, thing, [&](Vec2 point) { return point + shift_; });
            forEachPlace(thing, [&](Place& place) {
                if (&place != &home)
                    carryDestination(place);
            });
            if constexpr (requires { thing.behaviour; }) {
                follow(thing.type);
                if (thing.behaviour)
                    follow(thing.behaviour->leader);
            }
            // A game looks markers up by name, so the copy must keep the name that the original's id gave it.
            if constexpr (std::is_same_v<Thing, Marker>)
                if (thing.name.empty() && thing.id != original.id)
                    thing.name = original.id;
            if (things_.contains({kind, original.id}))
                edited_.made.insert({kind, thing.id});
            to.push_back(std::move(thing));
        }
    }

    /// Shifts a goal or a stop too, unless that would take it off a surface that is not copied.
    void carryDestination(Place& place) const {
        const auto host = aboard_.contains(place.surface) ? std::nullopt : target_.find(place.surface);
        if (!host || target_.map().surfaces[*host].covers(onHost(place.surface, place.at)))
            carry(place.surface, {&place.at});
    }

    void copyCheck(Check check) {
        forEachIdIn(check, [&](std::string& id) { follow(id); });
        const std::string stem = check.id;
        for (int number = 2; indexOfId(edited_.map.checks, check.id); ++number)
            check.id = stem + "-" + std::to_string(number);
        edited_.map.checks.push_back(std::move(check));
    }

    const draw::PosedMap& source_;
    const Refs& things_;
    const draw::PosedMap& target_;
    Vec2 shift_;
    Contents contents_;
    std::set<std::string> aboard_;
    IdSource ids_;
    Edited edited_;
    Renames renamed_;
    TerrainImport terrains_;
};

} // namespace

Result<Edited> pasteThings(const draw::PosedMap& source, const Refs& things, const draw::PosedMap& target, Vec2 shift,
                           Contents contents) {
    return Copier(source, things, target, shift, contents).copy();
}

TerrainIndex TerrainImport::operator()(TerrainIndex terrain) {
    std::optional<TerrainIndex>& known = known_[terrain];
    if (!known) {
        const auto merged = mergeTerrains(to_.terrains, {from_.terrains[terrain]});
        if (!merged)
            outcome_ = merged.error();
        known = merged ? merged->front() : 0;
    }
    return *known;
}

} // namespace waywright::editor
