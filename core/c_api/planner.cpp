#include "bridge.h"

#include <waywright/nav/planner.h>

using namespace waywright;
using namespace waywright::c_api;

namespace {

Planner& plannerOf(ww_planner* planner) {
    return *reinterpret_cast<Planner*>(planner);
}

} // namespace

ww_planner* ww_planner_new(const ww_world* world, int32_t threads) {
    WW_GIVEN(world);
    const PlannerSettings settings{.threads = std::max(threads, 1), .deterministic = threads <= 0};
    return reinterpret_cast<ww_planner*>(new Planner(worldOf(world), settings));
}

void ww_planner_free(ww_planner* planner) {
    delete reinterpret_cast<Planner*>(planner);
}

uint64_t ww_planner_submit(ww_planner* planner, const ww_query* query, int32_t priority) {
    WW_GIVEN(planner);
    PathQuery own;
    WW_TRY(readQuery(query, own));
    return static_cast<uint64_t>(plannerOf(planner).submit(std::move(own), priority));
}

int32_t ww_planner_replan(ww_planner* planner, uint64_t ticket, const ww_place* from, double time) {
    WW_GIVEN(planner);
    WW_CHECK(plannerOf(planner).replan(Ticket{ticket}, placeIfGiven(from), time), "the ticket is unknown");
    return 1;
}

void ww_planner_cancel(ww_planner* planner, uint64_t ticket) {
    if (planner)
        plannerOf(planner).cancel(Ticket{ticket});
}

int32_t ww_planner_update(ww_planner* planner, int64_t budget) {
    WW_GIVEN(planner);
    plannerOf(planner).update(budget);
    return 1;
}

int32_t ww_planner_poll(const ww_planner* planner, uint64_t ticket, const ww_path** path, int32_t* is_stale) {
    WW_GIVEN(path);
    *path = nullptr;
    WW_GIVEN(planner);
    const Planner& own = *reinterpret_cast<const Planner*>(planner);
    const Plan* const plan = own.poll(Ticket{ticket});
    if (is_stale)
        *is_stale = plan && plan->isStale;
    WW_CHECK(plan || own.isPending(Ticket{ticket}), "the ticket is unknown");
    if (plan) {
        WW_TRY(plan->verdict);
        *path = toC(plan->path);
    }
    return 1;
}

int32_t ww_planner_set_world(ww_planner* planner, const ww_world* world) {
    WW_GIVEN(planner, world);
    plannerOf(planner).setWorld(worldOf(world));
    return 1;
}
