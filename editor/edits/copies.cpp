#include "edits/copies.h"

#include "edits/moves.h"
#include "edits/references.h"
#include "edits/walls.h"

#include <waywright/map/terrain_edits.h>

namespace waywright::editor {
namespace {

class Copier {
public:
    Copier(const draw::Stage& source, const Refs& things, const draw::Stage& target, Vec2 shift)
        : source_(source), things_(things), target_(target), shift_(shift), aboard_(surfacesAboard(source, things)),
          ids_(target.map()), edited_{target.map()} {}

    Result<Edited> copy() && {
        if (const Result<> merged = mergeUsedTerrains(); !merged)
            return merged.error();
        for (const std::string& id : aboard_)
            renamed_[id] = ids_.claim(id);
        forEachActorList(source_.map(), [&](const auto& actors, ThingKind kind) {
            for (const auto& actor : actors)
                if (things_.contains({kind, actor.id}))
                    renamed_[actor.id] = ids_.claim(actor.id);
        });
        for (const Surface& surface : source_.map().surfaces)
            if (aboard_.contains(surface.id))
                copySurface(surface);
            else
                copyShapes(surface);
        for (const Portal& portal : source_.map().portals)
            copyPortal(portal);
        copyActors(source_.map().agents, edited_.map.agents, ThingKind::Agent);
        copyActors(source_.map().spawners, edited_.map.spawners, ThingKind::Spawner);
        copyActors(source_.map().obstacles, edited_.map.obstacles, ThingKind::Obstacle);
        dropDanglingReferences(edited_.map);
        refitDoorways(target_.map(), edited_.map);
        return std::move(edited_);
    }

private:
    Result<> mergeUsedTerrains() {
        const Map& map = source_.map();
        std::vector<bool> used(map.terrains.size());
        for (const Surface& surface : map.surfaces) {
            const bool isWhole = aboard_.contains(surface.id);
            for (const Shape& shape : surface.shapes)
                if (isWhole || things_.contains({ThingKind::Shape, shape.id, surface.id}))
                    used[shape.terrain] = true;
            for (int y = 0; isWhole && y < surface.cells.height(); ++y)
                for (int x = 0; x < surface.cells.width(); ++x)
                    used[surface.cells.at({x, y})] = true;
        }
        terrains_.resize(used.size());
        for (std::size_t index = 0; index < used.size(); ++index)
            if (used[index]) {
                const auto merged = mergeTerrains(edited_.map.terrains, {map.terrains[index]});
                if (!merged)
                    return merged.error();
                terrains_[index] = merged->front();
            }
        return {};
    }

    SurfaceIndex hostOf(const std::string& id) const { return surfaceNamed(target_, id); }

    /// For a point on a surface that is not copied.
    Vec2 onHost(const std::string& surface, Vec2 point) const {
        return toLocal(target_, hostOf(surface), source_.toWorld({surface, point}) + shift_);
    }

    /// Makes a surface's id and points on it those of its copy, or of its host.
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
        changeTerrains(surface, [&](TerrainIndex terrain) { return terrains_[terrain]; });
        if (isRoot)
            edited_.made.insert({ThingKind::Surface, surface.id});
        edited_.map.surfaces.push_back(std::move(surface));
    }

    void copyShapes(const Surface& surface) {
        std::optional<IdSource> ids;
        for (const Shape& original : surface.shapes) {
            if (!things_.contains({ThingKind::Shape, original.id, surface.id}))
                continue;
            Surface& host = edited_.map.surfaces.edit(hostOf(surface.id));
            Shape shape = original;
            shape.id = (ids ? *ids : ids.emplace(host)).claim(shape.id);
            shape.terrain = terrains_[shape.terrain];
            for (Vec2& point : shape.polygon)
                point = onHost(surface.id, point);
            edited_.made.insert({ThingKind::Shape, shape.id, host.id});
            host.shapes.push_back(std::move(shape));
        }
    }

    void copyPortal(Portal portal) {
        const bool isCarried = aboard_.contains(portal.from.surface) || aboard_.contains(portal.to.surface);
        if (!isCarried && !things_.contains({ThingKind::Portal, portal.id}))
            return;
        portal.id = ids_.claim(portal.id);
        for (PortalEnd* end : {&portal.from, &portal.to})
            carry(end->surface, {&end->span.a, &end->span.b});
        if (!isCarried)
            edited_.made.insert({ThingKind::Portal, portal.id});
        edited_.map.portals.push_back(std::move(portal));
    }

    template <class Actor>
    void copyActors(const SharedList<Actor>& from, SharedList<Actor>& to, ThingKind kind) {
        for (Actor actor : from) {
            if (!things_.contains({kind, actor.id}))
                continue;
            actor.id = renamed_.at(actor.id);
            if constexpr (std::is_same_v<Actor, Obstacle>) {
                for (Vec2& point : actor.route)
                    point = aboard_.contains(actor.place.surface) ? point : onHost(actor.place.surface, point);
            } else {
                bringType(actor.type);
                if (actor.behaviour && renamed_.contains(actor.behaviour->leader))
                    actor.behaviour->leader = renamed_.at(actor.behaviour->leader);
            }
            forEachPlace(actor, [&](Place& place) { carry(place.surface, {&place.at}); });
            edited_.made.insert({kind, actor.id});
            to.push_back(std::move(actor));
        }
    }

    void bringType(const std::string& id) {
        const auto type = indexOfId(source_.map().agentTypes, id);
        if (type && !indexOfId(edited_.map.agentTypes, id))
            edited_.map.agentTypes.push_back(source_.map().agentTypes[*type]);
    }

    const draw::Stage& source_;
    const Refs& things_;
    const draw::Stage& target_;
    Vec2 shift_;
    std::set<std::string> aboard_;
    IdSource ids_;
    Edited edited_;
    std::map<std::string, std::string> renamed_;
    std::vector<TerrainIndex> terrains_;
};

} // namespace

Result<Edited> pasteThings(const draw::Stage& source, const Refs& things, const draw::Stage& target, Vec2 shift) {
    return Copier(source, things, target, shift).copy();
}

} // namespace waywright::editor
