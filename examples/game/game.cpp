// A small game loop. It asks the planner for a path, then adds a hero to the map's crowd and runs until the hero
// reaches the goal.
#include <waywright/crowd/crowd.h>
#include <waywright/nav/planner.h>
#include <waywright/runtime/game_world.h>

#include <cstdio>
#include <cstdlib>

namespace {

constexpr int framesPerSecond = 60;
constexpr int maxFrames = 600 * framesPerSecond;

int fail(const std::string& message) {
    std::fprintf(stderr, "%s\n", message.c_str());
    return 1;
}

} // namespace

int main(int argc, char** argv) {
    using namespace waywright;
    if (argc != 6)
        return fail("usage: game-cpp LEVEL.wwnav FROM_X FROM_Y TO_X TO_Y");
    const Result<GameWorld> level = GameWorld::load(argv[1]);
    if (!level)
        return fail(level.error().message());
    const Place start = Place::inWorld({std::strtod(argv[2], nullptr), std::strtod(argv[3], nullptr)});
    const Place goal = Place::inWorld({std::strtod(argv[4], nullptr), std::strtod(argv[5], nullptr)});

    Result<Crowd> crowd = Crowd::create(level->snapshot(), {.solver = SolverKind::Mesh});
    if (!crowd)
        return fail(crowd.error().message());
    Planner planner(level->snapshot(), {.deterministic = true});
    const Ticket ticket = planner.submit({.from = start, .to = goal});

    for (int frame = 0; frame < maxFrames; ++frame) {
        planner.update(500);
        if (const Plan* plan = planner.poll(ticket)) {
            if (!plan->verdict || plan->path.status != PathStatus::Found)
                return fail(plan->verdict ? plan->path.reason.message : plan->verdict.error().message());
            std::printf("route of length %.3f in %zu legs\n", plan->path.length, plan->path.legs.size());
            planner.cancel(ticket);
            if (const Result<> added = crowd->addAgent({.id = "hero", .start = start, .goal = goal}); !added)
                return fail(added.error().message());
        }
        crowd->advanceSeconds(1.0 / framesPerSecond);
        // A real game draws each of crowd->agents() here.
        if (const auto hero = crowd->findAgent("hero"); hero && crowd->agents()[*hero].state == AgentState::Arrived) {
            std::printf("the hero arrived in frame %d\n", frame);
            return 0;
        }
    }
    return fail("the hero did not arrive");
}
