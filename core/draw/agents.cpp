#include "terrain_layer.h"

#include <waywright/draw/agents.h>
#include <waywright/draw/goals.h>
#include <waywright/draw/heat.h>

namespace waywright::draw {
namespace {

/// What is needed to draw one agent, in world coordinates.
struct AgentSprite {
    std::string_view id;
    Color color;
    double radius = 0;
    Vec2 at;
    Vec2 heading;
    std::optional<Vec2> goal;
    bool isStuck = false;
    bool waits = false;
    bool swims = false;
};

/// Groups the agents' discs by style into a few batches, so that thousands draw quickly.
class SpriteBatches {
public:
    SpriteBatches(const Viewport& viewport, std::string_view focus, std::size_t count)
        : viewport_(viewport), focus_(focus), crowded_(count > CrowdFrame::maxRoutes) {}

    void add(const AgentSprite& sprite) {
        const double pixel = viewport_.pixel;
        const double radius = std::max(sprite.radius, std::clamp(0.6, 2 * pixel, 4 * pixel));
        const Box seen = viewport_.box.grown(radius + 8 * pixel);
        // From afar, a large crowd's goals would hide its agents.
        const bool showsGoal = !crowded_ || radius > 3 * pixel || sprite.id == focus_;
        if (showsGoal && sprite.goal && seen.contains(*sprite.goal))
            batch(goals_, {{}, {sprite.color, radius < 3 * pixel ? 1 : 1.5}, radius * 1.15}).push_back(*sprite.goal);
        if (!seen.contains(sprite.at))
            return;
        if (sprite.swims)
            batch(goals_, {colors::white.withOpacity(0.35), {colors::white, 1}, radius * 1.7}).push_back(sprite.at);
        if (!viewport_.solid)
            batch(
                bodies_,
                {sprite.waits ? sprite.color.withOpacity(0.45) : sprite.color, {colors::ink.withOpacity(0.8)}, radius})
                .push_back(sprite.at);
        if (radius > 4.5 * pixel && !viewport_.solid)
            headings_.segments.push_back({sprite.at, sprite.at + sprite.heading * (radius * 0.9)});
        if (sprite.isStuck)
            batch(bodies_, {{}, {colors::vermilion, 2}, radius + 3 * pixel}).push_back(sprite.at);
        if (sprite.id == focus_) {
            notes_.emplace_back(Discs{{}, {colors::ink, 2}, radius + 4 * pixel, {sprite.at}});
            notes_.emplace_back(Label{sprite.at, std::string(sprite.id), radius / pixel + 16});
        }
    }

    void moveTo(Layer& layer) {
        std::ranges::move(goals_, std::back_inserter(layer.items));
        std::ranges::move(bodies_, std::back_inserter(layer.items));
        layer.items.emplace_back(std::move(headings_));
        std::ranges::move(notes_, std::back_inserter(layer.items));
    }

private:
    static std::vector<Vec2>& batch(std::vector<Discs>& batches, Discs look) {
        for (Discs& discs : batches)
            if (discs.fill == look.fill && discs.stroke.color == look.stroke.color && discs.radius == look.radius)
                return discs.centres;
        return batches.emplace_back(std::move(look)).centres;
    }

    Viewport viewport_;
    std::string_view focus_;
    bool crowded_;
    std::vector<Discs> goals_;
    std::vector<Discs> bodies_;
    Lines headings_{{colors::white, 1.5}};
    std::vector<Item> notes_;
};

Stroke routeStroke(Color color, bool focused) {
    return {color.withOpacity(focused ? 1 : 0.6), focused ? 2.5 : 1.0};
}

void sampleDensity(CrowdFrame& frame, const Crowd& crowd, const Location& around) {
    const Map& map = crowd.world().map();
    const Surface& surface = map.surfaces[around.surface];
    CellGrid<float>& grid =
        frame.density.try_emplace(around.surface, surface.cells.width(), surface.cells.height()).first->second;
    // Add one for the cell that the agent is stepping into.
    const int reach = static_cast<int>(std::ceil(crowd.settings().r)) + 1;
    const Cell middle = cellAt(around.at, surface.cellSize);
    for (int y = std::max(0, middle.y - reach); y <= std::min(grid.height() - 1, middle.y + reach); ++y)
        for (int x = std::max(0, middle.x - reach); x <= std::min(grid.width() - 1, middle.x + reach); ++x)
            if (!map.terrains[surface.cells.at({x, y})].costs.empty())
                grid.set({x, y}, static_cast<float>(crowd.density(around.surface, {x, y})));
}

} // namespace

Color agentColor(std::size_t serial) {
    // The last hue is too pale to stand out from open ground.
    return categoryColor(serial % (categoryCount - 1));
}

CrowdFrame CrowdFrame::capture(const Crowd& crowd, std::string_view focus, bool withDensity) {
    CrowdFrame frame{.agents = {crowd.agents().begin(), crowd.agents().end()},
                     .obstacles = crowd.obstacles(),
                     .stats = crowd.stats(),
                     .isOnGrid = crowd.settings().solver != SolverKind::Mesh};
    for (std::size_t index = 0; index < frame.agents.size(); ++index) {
        if (frame.agents.size() <= maxRoutes || frame.agents[index].id == focus)
            frame.routes[index] = crowd.plannedPath(index);
        if (withDensity)
            sampleDensity(frame, crowd, frame.agents[index].location);
    }
    if (withDensity)
        for (const CrowdObstacle& obstacle : frame.obstacles)
            sampleDensity(frame, crowd, obstacle.location);
    return frame;
}

void drawDensity(DrawList& list, const PosedMap& posedMap, const CrowdFrame& frame, const Viewport& viewport) {
    constexpr int lastStep = 127;
    constexpr auto stepsPerDensity = static_cast<float>(lastStep / densityScale);
    std::array<Color, lastStep + 1> ramp;
    for (std::size_t step = 0; step < ramp.size(); ++step)
        ramp[step] = heatColor(static_cast<double>(step) / lastStep);
    for (const auto& entry : frame.density) {
        const SurfaceIndex surface = entry.first;
        const CellGrid<float>& grid = entry.second;
        if (surface >= posedMap.map().surfaces.size() || !posedMap.placed(surface).exposed)
            continue;
        Viewport local = posedMap.localViewport(surface, viewport);
        local.pixel *= 2; // Density varies gently, and this is redrawn in every frame.
        const CellSampling sampling(grid.width(), grid.height(), posedMap.map().surfaces[surface].cellSize, local);
        if (!sampling.range.empty())
            list.emplace_back(posedMap.layerOn(surface)).items.emplace_back(sampling.raster(false, [&](Cell cell) {
                return ramp[static_cast<int>(std::clamp(grid.at(cell) * stepsPerDensity, 0.0F, float{lastStep}))];
            }));
    }
}

void drawCrowd(DrawList& list, const PosedMap& posedMap, const CrowdFrame& frame, std::string_view focus,
               const Viewport& viewport) {
    Layer& layer = list.emplace_back();
    for (const auto& [index, route] : frame.routes) {
        const CrowdAgent& agent = frame.agents[index];
        Polyline line{routeStroke(agentColor(agent.serial), agent.id == focus)};
        for (const Location& location : route)
            if (const auto at = visiblePosition(posedMap, location))
                line.points.push_back(*at);
            else if (!line.points.empty())
                layer.items.emplace_back(std::exchange(line, {line.stroke}));
        layer.items.emplace_back(std::move(line));
    }

    SpriteBatches batches(viewport, focus, frame.agents.size());
    for (const CrowdAgent& agent : frame.agents)
        if (const auto at = visiblePosition(posedMap, agent))
            batches.add(
                {.id = agent.id,
                 .color = agentColor(agent.serial),
                 .radius = agent.radius,
                 .at = *at,
                 .heading = posedMap.placed(agent.location.surface).toWorld.rotate(agent.heading),
                 .goal = agent.goal && agent.goalArea.empty() ? visiblePosition(posedMap, *agent.goal) : std::nullopt,
                 .isStuck = agent.state == AgentState::Stuck || agent.state == AgentState::CutOff,
                 .waits = agent.state == AgentState::Waiting,
                 .swims = agent.mode == "swim"});
    batches.moveTo(layer);
}

std::optional<Vec2> visiblePosition(const PosedMap& posedMap, const Location& location) {
    if (location.surface >= posedMap.map().surfaces.size() || !posedMap.placed(location.surface).exposed)
        return std::nullopt;
    return posedMap.placed(location.surface).toWorld.apply(location.at);
}

std::optional<Vec2> visiblePosition(const PosedMap& posedMap, const CrowdAgent& agent) {
    const auto entry = visiblePosition(posedMap, agent.location);
    if (!agent.passage ||
        std::max(agent.location.surface, agent.passage->exit.surface) >= posedMap.map().surfaces.size())
        return entry;
    const Passage& passage = *agent.passage;
    if (!entry && !visiblePosition(posedMap, passage.exit))
        return std::nullopt;
    const auto inWorld = [&](const Location& end) { return posedMap.placed(end.surface).toWorld.apply(end.at); };
    const auto portal = indexOfId(posedMap.map().portals, passage.portal);
    const bool jumps = portal && posedMap.map().portals[*portal].kind == PortalKind::Teleport;
    return lerp(inWorld(agent.location), inWorld(passage.exit), jumps ? 0 : passage.progress);
}

void drawPlacedAgents(DrawList& list, const PosedMap& posedMap, std::string_view focus, const Viewport& viewport) {
    const auto& agents = posedMap.map().agents;
    Layer& layer = list.emplace_back();
    SpriteBatches batches(viewport, focus, agents.size());
    GoalFinder goals(posedMap);
    for (std::size_t index = 0, count = agents.size(); index < count; ++index) {
        const Agent& agent = agents[index];
        if (!posedMap.isExposed(agent.start))
            continue;
        AgentSprite sprite{
            agent.id, agentColor(index), radiusOf(posedMap.map(), agent), posedMap.toWorld(agent.start), {1, 0}};
        if (const auto goal = goals.goalOf(agent)) {
            sprite.goal = agent.goalArea.empty() ? goal : std::nullopt;
            sprite.heading = normalized(*goal - sprite.at);
            if (agent.id == focus)
                layer.items.emplace_back(Polyline{{sprite.color, 2, true}, {sprite.at, *goal}});
        }
        batches.add(sprite);
    }
    batches.moveTo(layer);
}

double radiusOf(const Map& map, const Agent& agent) {
    return map.agentTypes[indexOfId(map.agentTypes, agent.type).value_or(0)].radius;
}

} // namespace waywright::draw
