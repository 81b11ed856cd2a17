#include "bridge.h"

#include <waywright/nav/planner.h>

using namespace waywright;
using namespace waywright::c_api;

namespace {

Planner& plannerOf(ww_planner* planner) {
    return nonNull(reinterpret_cast<Planner*>(planner), "the planner");
}

} // namespace

ww_planner* ww_planner_new(const ww_world* world, int32_t threads) {
    return guarded([&] {
        const PlannerSettings settings{.threads = std::max(threads, 1), .deterministic = threads <= 0};
        return reinterpret_cast<ww_planner*>(new Planner(worldOf(world), settings));
    });
}

void ww_planner_free(ww_planner* planner) {
    delete reinterpret_cast<Planner*>(planner);
}

uint64_t ww_planner_submit(ww_planner* planner, const ww_query* query, int32_t priority) {
    return guarded([&] {
        PathQuery own;
        readQuery(query, own);
        return static_cast<uint64_t>(plannerOf(planner).submit(std::move(own), priority));
    });
}

int32_t ww_planner_replan(ww_planner* planner, uint64_t ticket, const ww_place* from, double time) {
    return attempt([&] {
        if (!plannerOf(planner).replan(Ticket{ticket}, placeIfGiven(from), time))
            fail("the ticket is unknown");
    });
}

void ww_planner_cancel(ww_planner* planner, uint64_t ticket) {
    attempt([&] { plannerOf(planner).cancel(Ticket{ticket}); });
}

int32_t ww_planner_update(ww_planner* planner, int64_t budget) {
    return attempt([&] { plannerOf(planner).update(budget); });
}

int32_t ww_planner_poll(const ww_planner* planner, uint64_t ticket, const ww_path** path, int32_t* is_stale) {
    return attempt([&] {
        nonNull(path, "the result") = nullptr;
        const Planner& own = nonNull(reinterpret_cast<const Planner*>(planner), "the planner");
        const Plan* const plan = own.poll(Ticket{ticket});
        if (is_stale)
            *is_stale = plan && plan->isStale;
        if (!plan && !own.isPending(Ticket{ticket}))
            fail("the ticket is unknown");
        if (plan) {
            unwrap(plan->verdict);
            *path = toC(plan->path);
        }
    });
}

int32_t ww_planner_set_world(ww_planner* planner, const ww_world* world) {
    return attempt([&] { plannerOf(planner).setWorld(worldOf(world)); });
}
