#include "edits/copies.h"

#include "edits/lots.h"
#include "edits/moves.h"
#include "edits/references.h"

#include <waywright/map/terrain_edits.h>

namespace waywright::editor {
namespace {

/// Implements pasteEntities(). It allocates the new ids first, so that references among the copies can be remapped.
class Copier {
public:
    Copier(const draw::PosedMap& source, const EntityRefs& entities, const draw::PosedMap& target, Vec2 shift,
           CopyScope contents)
        : source_(source), entities_(entities), target_(target), shift_(shift), contents_(contents),
          subtree_(surfacesWithDescendants(source, entities)), ids_(target.map()), edited_{target.map()},
          terrains_(source.map(), edited_.map) {}

    Result<EditResult> copy() && {
        const Map& map = source_.map();
        for (const std::string& id : subtree_)
            renamed_[id] = ids_.claim(id);
        forEachPlacedList(map, [&](const auto& list, EntityKind kind) {
            const bool comesAlong = kind == EntityKind::Marker || contents_ == CopyScope::Everything;
            for (const auto& entity : list)
                if (entities_.contains({kind, entity.id}) || (comesAlong && subtree_.contains(homeOf(entity).surface)))
                    renamed_[entity.id] = ids_.claim(entity.id);
        });
        bringGoalAreas(map.agents);
        bringGoalAreas(map.spawners);
        for (const Surface& surface : map.surfaces)
            if (subtree_.contains(surface.id))
                copySurface(surface);
            else
                copyShapes(surface);
        if (!terrains_.outcome())
            return terrains_.outcome().error();
        for (const Portal& portal : map.portals)
            copyPortal(portal);
        copyPlaced(map.agents, edited_.map.agents, EntityKind::Agent);
        copyPlaced(map.spawners, edited_.map.spawners, EntityKind::Spawner);
        copyPlaced(map.obstacles, edited_.map.obstacles, EntityKind::Obstacle);
        copyPlaced(map.markers, edited_.map.markers, EntityKind::Marker);
        for (Background background : map.backgrounds)
            if (subtree_.contains(background.surface)) {
                remapId(background.surface);
                edited_.map.backgrounds.push_back(std::move(background));
            }
        for (const Check& check : map.checks)
            if (contents_ == CopyScope::Everything && subtree_.contains(check.from.surface) &&
                subtree_.contains(check.to.surface))
                copyCheck(check);
        dropDanglingReferences(edited_.map);
        updateDoorways(target_.map(), edited_.map);
        return std::move(edited_);
    }

private:
    /// Has the goal areas of the copied actors copied too, if the target lacks them.
    template <class AgentOrSpawner>
    void bringGoalAreas(const SharedList<AgentOrSpawner>& actors) {
        std::set<std::string> areas;
        for (const AgentOrSpawner& actor : actors)
            if (!actor.goalArea.empty() && renamed_.contains(actor.id))
                areas.insert(actor.goalArea);
        for (const std::string& id : areas)
            if (!renamed_.contains(id) && !indexOfId(target_.map().markers, id))
                renamed_[id] = ids_.claim(id);
    }

    /// Replaces an id with that of its copy, if there is one. Adds the agent type it names if the target lacks that.
    void remapId(std::string& id) {
        if (const auto copy = renamed_.find(id); copy != renamed_.end())
            id = copy->second;
        else if (const auto type = indexOfId(source_.map().agentTypes, id);
                 type && !indexOfId(edited_.map.agentTypes, id))
            edited_.map.agentTypes.push_back(source_.map().agentTypes[*type]);
    }

    SurfaceIndex hostOf(const std::string& id) const { return surfaceOrWorld(target_, id); }

    /// Converts a point on a surface that is not copied to the coordinates of the matching target surface.
    Vec2 onHost(const std::string& surface, Vec2 point) const {
        return toLocal(target_, hostOf(surface), source_.toWorld({surface, point}) + shift_);
    }

    /// Converts a surface id and points on that surface to the surface's copy, or else to the matching target surface.
    void remapPlace(std::string& surface, std::initializer_list<Vec2*> points) const {
        if (subtree_.contains(surface)) {
            surface = renamed_.at(surface);
            return;
        }
        for (Vec2* point : points)
            *point = onHost(surface, *point);
        if (!surface.empty())
            surface = target_.map().surfaces[hostOf(surface)].id;
    }

    void copySurface(Surface surface) {
        const bool isRoot = !subtree_.contains(surface.parent);
        Pose pose = surface.pose;
        if (isRoot)
            pose.rotation = tidy(pose.rotation +
                                 degreesOf(source_.placed(surfaceOrWorld(source_, surface.parent)).toWorld.xAxis()) -
                                 degreesOf(target_.placed(hostOf(surface.parent)).toWorld.xAxis()));
        remapPlace(surface.parent, {&pose.position});
        setPose(surface, pose);
        surface.id = renamed_.at(surface.id);
        changeTerrains(surface, std::ref(terrains_));
        if (isRoot)
            edited_.made.insert({EntityKind::Surface, surface.id});
        edited_.map.surfaces.push_back(std::move(surface));
    }

    void copyShapes(const Surface& surface) {
        std::map<SurfaceIndex, IdAllocator> ids;
        for (const Shape& original : surface.shapes) {
            if (!entities_.contains({EntityKind::Shape, original.id, surface.id}))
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
            edited_.made.insert({EntityKind::Shape, shape.id, host.id});
            host.shapes.push_back(std::move(shape));
        }
    }

    void copyPortal(Portal portal) {
        const bool isCarried = subtree_.contains(portal.from.surface) || subtree_.contains(portal.to.surface);
        if (!isCarried && !entities_.contains({EntityKind::Portal, portal.id}))
            return;
        const bool leadsAway = isCarried && !hasAdjacentEnds(source_, portal);
        portal.id = renamed_[portal.id] = ids_.claim(portal.id);
        for (PortalEnd* end : {&portal.from, &portal.to})
            if (!leadsAway || subtree_.contains(end->surface) || !target_.find(end->surface))
                remapPlace(end->surface, {&end->span.a, &end->span.b});
        for (std::string& id : portal.lockedFor)
            remapId(id);
        if (!isCarried)
            edited_.made.insert({EntityKind::Portal, portal.id});
        edited_.map.portals.push_back(std::move(portal));
    }

    template <class Entity>
    void copyPlaced(const SharedList<Entity>& from, SharedList<Entity>& to, EntityKind kind) {
        for (const Entity& original : from) {
            if (!renamed_.contains(original.id))
                continue;
            Entity entity = original;
            remapId(entity.id);
            Place& home = homeOf(entity);
            if (subtree_.contains(home.surface))
                remapId(home.surface);
            else
                moveHome(source_, target_, entity, [&](Vec2 point) { return point + shift_; });
            forEachPlace(entity, [&](Place& place) {
                if (&place != &home)
                    remapDestination(place);
            });
            if constexpr (requires { entity.behaviour; }) {
                remapId(entity.type);
                remapId(entity.goalArea);
                if (entity.behaviour)
                    remapId(entity.behaviour->leader);
            }
            // A game looks markers up by name, so the copy must keep the name that the original's id gave it.
            if constexpr (std::is_same_v<Entity, Marker>)
                if (entity.name.empty() && entity.id != original.id)
                    entity.name = original.id;
            if (entities_.contains({kind, original.id}))
                edited_.made.insert({kind, entity.id});
            to.push_back(std::move(entity));
        }
    }

    /// Shifts a goal or a stop too, unless that would take it off a surface that is not copied.
    void remapDestination(Place& place) const {
        const auto host = subtree_.contains(place.surface) ? std::nullopt : target_.find(place.surface);
        if (!host || target_.map().surfaces[*host].covers(onHost(place.surface, place.at)))
            remapPlace(place.surface, {&place.at});
    }

    void copyCheck(Check check) {
        forEachIdIn(check, [&](std::string& id) { remapId(id); });
        const std::string stem = check.id;
        for (int number = 2; indexOfId(edited_.map.checks, check.id); ++number)
            check.id = stem + "-" + std::to_string(number);
        edited_.map.checks.push_back(std::move(check));
    }

    const draw::PosedMap& source_;
    const EntityRefs& entities_;
    const draw::PosedMap& target_;
    Vec2 shift_;
    CopyScope contents_;
    std::set<std::string> subtree_;
    IdAllocator ids_;
    EditResult edited_;
    Renames renamed_;
    TerrainRemapper terrains_;
};

} // namespace

Result<EditResult> pasteEntities(const draw::PosedMap& source, const EntityRefs& entities, const draw::PosedMap& target,
                                 Vec2 shift, CopyScope contents) {
    return Copier(source, entities, target, shift, contents).copy();
}

TerrainIndex TerrainRemapper::operator()(TerrainIndex terrain) {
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
