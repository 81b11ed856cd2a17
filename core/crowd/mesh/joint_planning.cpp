#include "mesh/phases.h"
#include "mesh/slot_graph.h"
#include "mesh/slot_search.h"

namespace waywright::detail::mesh {
namespace {

/// Each further attempt takes in twice the ground and searches three times as long, up to this many times.
constexpr int maxLevel = 5;
constexpr std::size_t firstSamples = 320;
constexpr std::size_t firstSearchSteps = 150;
/// A search runs within one frame of a game, so its steps times its agents are limited. That takes a few milliseconds.
constexpr std::size_t maxSearchedMoves = 24'000;
constexpr double slotSpacingFactor = 2.04;

/// Turns the agents round a stalled one into a problem on a graph, and its solution into a JointPlan.
class JointPlanner {
public:
    JointPlanner(const Context& context, const SolverAgent& seed)
        : context_(context), crowd_(context.crowd), seed_(seed),
          level_(std::min<int>(seed.deadlock.attempts, maxLevel)),
          random_(context.sim.settings.seed + static_cast<std::uint64_t>(context.crowd.ticks)) {}

    JointPlan plan(PooledVector<std::uint32_t>& involved) {
        double least = seed_.radius();
        double most = least;
        crowd_.neighbours.forEachNear(
            seed_.location, (6 << level_) * seed_.lengthScale() + crowd_.maxRadius, [&](const Body& body) {
                if (isInvolved(body) &&
                    distance(body.at, seed_.location.at) < (6 << level_) * seed_.lengthScale() + body.radius) {
                    least = std::min(least, body.radius);
                    most = std::max(most, body.radius);
                }
            });
        const WallQuery walls(*seed_.surface.baked, seed_.seam.weldedWorld.get(), seed_.location.surface, least,
                              context_.scratch.wallQuery);
        // Each attempt lays its slots a little differently, in case the last ones could not be followed.
        const MeshPoint own = walls.meshPointAt(seed_.location.at);
        const Vec2 shift = normalized({random_.between(-1, 1), random_.between(-1, 1)});
        const MeshPoint origin = walls.walk(own, own.at + shift * walls.slide(own, shift, random_.unit() * least, 1));
        if (!origin || most == 0)
            return {};
        const double spacing = most * (slotSpacingFactor + (level_ > 0 ? random_.between(0, 0.3) : 0));
        const bool hugsWalls = seed_.deadlock.foundNone && seed_.deadlock.attempts % 2 == 0;
        const TerrainQuery terrain = context_.terrainOf(seed_);
        const auto isUsable = [&](Vec2 point) {
            return level_ == maxLevel || !terrain.isUneven() ||
                   terrain.costAt(point, 0) < forbiddingCostRatio * seed_.surface.cost;
        };
        const SlotGraph graph(walls, origin, {least, most, spacing, firstSamples << level_, hugsWalls, isUsable});
        placeAgents(graph);
        involved = members_;
        if (members_.size() < 2)
            return {};
        for (std::size_t member = 0; member < members_.size(); ++member) {
            tasks_[member].links = &linksFor(graph, walls, least, crowd_.agents[members_[member]]);
            setTarget(graph, member);
        }
        separateTargets(graph);
        const PooledVector<Configuration> steps = search();
        return steps.empty() ? JointPlan{} : planOf(graph, walls, steps, spacing);
    }

private:
    /// One that walks freely in the open will steer round the rest.
    bool isInvolved(const Body& body) const {
        const SolverAgent& agent = crowd_.agents[body.agentIndex];
        if (!body.isSolid() || body.isDriven || (&agent != &seed_ && !seed_.avoids(body)) || agent.surface.isWalledIn ||
            agent.path.request == PathRequest::Needed)
            return false;
        return &agent == &seed_ || body.activity != Activity::Walking || agent.steering.isHindered ||
               agent.isInBottleneck() || agent.deadlock.isMember;
    }

    void placeAgents(const SlotGraph& graph) {
        PooledVector<std::uint32_t> near;
        PooledVector<Vec2> points;
        const WeldedWorld* const welded = seed_.seam.weldedWorld.get();
        const WeldedMesh* const mesh = welded ? welded->weldedMeshOf(seed_.location.surface) : nullptr;
        crowd_.neighbours.forEachNear(seed_.location, graph.range() + seed_.radius(), [&](const Body& body) {
            const SurfaceIndex surface = crowd_.agents[body.agentIndex].location.surface;
            if (isInvolved(body) && (surface == body.surface || (mesh && mesh == welded->weldedMeshOf(surface)))) {
                near.push_back(body.agentIndex);
                points.push_back(body.at);
            }
        });
        const PooledVector<std::uint32_t> slots = graph.assign(points);
        for (std::size_t index = 0; index < near.size(); ++index)
            if (slots[index] != none) {
                members_.push_back(near[index]);
                tasks_.push_back({.start = slots[index]});
            }
    }

    Transform toSeed(const SolverAgent& agent) const {
        const SurfaceIndex surface = agent.location.surface;
        return surface == seed_.location.surface
                   ? Transform()
                   : seed_.seam.weldedWorld->weldedMeshOf(surface)->between(surface, seed_.location.surface);
    }

    static bool staysAtEnd(const SolverAgent& agent) {
        return agent.currentSection().portal == none && !agent.goal.leaves;
    }

    /// Those that stay at their targets need one each.
    void separateTargets(const SlotGraph& graph) {
        PooledVector<std::size_t> staying;
        PooledVector<Vec2> ends;
        for (std::size_t member = 0; member < members_.size(); ++member)
            if (const SolverAgent& agent = crowd_.agents[members_[member]];
                tasks_[member].target != none && !tasks_[member].leaves) {
                staying.push_back(member);
                ends.push_back(toSeed(agent).apply(agent.cornerAt(agent.currentSection().last)));
            }
        const PooledVector<std::uint32_t> slots = graph.assign(ends);
        for (std::size_t index = 0; index < staying.size(); ++index)
            tasks_[staying[index]].target = slots[index];
    }

    /// The target is where the agent's corridor ends, or else where it leaves the graph.
    void setTarget(const SlotGraph& graph, std::size_t member) {
        const SolverAgent& agent = crowd_.agents[members_[member]];
        SlotTask& task = tasks_[member];
        if (!agent.goal.isSet || agent.progress.rest > Rest::AtEnd ||
            (agent.isAtRest() && agent.corridor().isPartial) || agent.turn.waitsFor.kind == Blocker::Kind::Portal)
            return;
        const PooledVector<Vec2> points = transformed(toSeed(agent), pointsAhead(agent));
        const auto lastSlot = [&] {
            std::uint32_t slot = task.start;
            int misses = 0;
            for (std::size_t index = 1; index < points.size(); ++index) {
                const Segment piece{points[index - 1], points[index]};
                const int samples = static_cast<int>(std::min(distance(piece.a, piece.b) / graph.step(), 1e6)) + 1;
                for (int sample = 1; sample <= samples; ++sample) {
                    const std::uint32_t next = graph.slotAt(piece.at(1.0 * sample / samples));
                    // An agent that has been pushed aside may cut a corner on its way back to its corridor.
                    misses = next == none ? misses + 1 : 0;
                    if (misses > 2 && index > 1)
                        return std::pair(slot, false);
                    slot = next == none ? slot : next;
                }
            }
            return std::pair(slot, misses == 0);
        };
        const auto [slot, isEnd] = lastSlot();
        task.target = slot;
        task.leaves = !isEnd || !staysAtEnd(agent) || agent.goal.area || agent.goal.arrivalDistance > 0;
    }

    /// The links that an agent of this size and type can use.
    const SlotLinks& linksFor(const SlotGraph& graph, const WallQuery& walls, double least, const SolverAgent& agent) {
        const auto [entry, isNew] = links_.try_emplace({agent.params.type, agent.radius()});
        SlotLinks& links = entry->second;
        if (!isNew)
            return links;
        const std::span slots = graph.slots();
        for (const SlotGraph::Slot& slot : slots)
            links.push_back(slot.neighbours);
        const WallQuery own(context_.sim.world, agent.seam.weldedWorld.get(), seed_.location.surface, agent.params,
                            context_.scratch.wallQuery);
        if (&own.mesh() == &walls.mesh() && agent.radius() == least)
            return links;
        PooledVector<MeshPoint> places;
        for (const SlotGraph::Slot& slot : slots)
            places.push_back(own.fitNear(slot.place.at, 0.7 * agent.radius()));
        for (std::uint32_t one = 0; one < slots.size(); ++one)
            for (const std::uint32_t other : slots[one].neighbours) {
                const auto isOpen = [&] {
                    if (own.sees(places[one], places[other].at, 0.9))
                        return true;
                    const PooledVector<Vec2> way = own.findPath(places[one], places[other]);
                    return !way.empty() &&
                           polylineLength(way) < 2 * distance(slots[one].place.at, slots[other].place.at);
                };
                if (one < other && !(places[one] && places[other] && isOpen())) {
                    std::erase(links[one], other);
                    std::erase(links[other], one);
                }
            }
        return links;
    }

    /// Takes the shortest of a few quick searches, since a plan's length varies much with the seed.
    PooledVector<Configuration> search() {
        std::size_t maxSteps = firstSearchSteps;
        for (int level = 0; level < level_; ++level)
            maxSteps *= 3;
        maxSteps = std::min(maxSteps, maxSearchedMoves / members_.size());
        PooledVector<Configuration> best;
        for (int tries = 0; tries < 3; ++tries) {
            const std::size_t limit = !best.empty() ? best.size()
                                      : tries < 2   ? std::min<std::size_t>(maxSteps, 600)
                                                    : maxSteps;
            PooledVector<Configuration> steps = searchSlots(tasks_, limit, Random(random_.next()));
            if (!steps.empty() && (best.empty() || steps.size() < best.size()))
                best = std::move(steps);
        }
        return best;
    }

    JointPlan planOf(const SlotGraph& graph, const WallQuery& walls, std::span<const Configuration> steps,
                     double spacing) const {
        JointPlan plan{.spacing = spacing, .advancedAt = crowd_.now};
        for (const SlotGraph::Slot& slot : graph.slots())
            plan.slots.push_back({walls.locationOf(slot.place)});
        for (std::size_t member = 0; member < members_.size(); ++member)
            plan.members.push_back(
                {.agentIndex = members_[member], .leaves = tasks_[member].leaves && steps.back()[member] == offSlots});
        // A visit that only comes back to where it began, with nobody else there meanwhile, is left out.
        PooledVector<PooledVector<std::uint32_t>> visitors(plan.slots.size());
        for (const Configuration& step : steps)
            for (std::uint32_t member = 0; member < step.size(); ++member) {
                PooledVector<JointPlan::Visit>& visits = plan.members[member].visits;
                const std::uint32_t slot = step[member];
                if (slot == offSlots || (!visits.empty() && visits.back().slot == slot))
                    continue;
                const auto isLatest = [&](const JointPlan::Visit& visit) {
                    return visit.ticket + 1 == visitors[visit.slot].size();
                };
                if (visits.size() > 1 && visits[visits.size() - 2].slot == slot &&
                    isLatest(visits[visits.size() - 2]) && isLatest(visits.back())) {
                    visitors[visits.back().slot].pop_back();
                    visits.pop_back();
                    continue;
                }
                visits.push_back({slot, static_cast<std::uint32_t>(visitors[slot].size())});
                visitors[slot].push_back(member);
            }
        for (JointPlan::Member& member : plan.members)
            std::ranges::reverse(member.visits);
        return plan;
    }

    const Context& context_;
    const CrowdState& crowd_;
    const SolverAgent& seed_;
    int level_;
    Random random_;
    PooledVector<std::uint32_t> members_;
    PooledVector<SlotTask> tasks_; ///< One for each member.
    PooledMap<std::pair<std::size_t, double>, SlotLinks> links_;
};

} // namespace

JointPlan planJointly(const Context& context, const SolverAgent& seed, PooledVector<std::uint32_t>& involved) {
    return JointPlanner(context, seed).plan(involved);
}

} // namespace waywright::detail::mesh
