#include "bridge.h"
#include "host.h"

#include <waywright/nav/planner.h>

using namespace waywright;
using namespace waywright::c_api;

namespace {

/// The object behind a ww_planner handle.
struct PlannerHandle {
    std::unique_ptr<JobSystem> jobs;
    Planner planner;
};

Planner& plannerOf(ww_planner* planner) {
    return reinterpret_cast<PlannerHandle*>(planner)->planner;
}

} // namespace

ww_planner* ww_planner_new(const ww_world* world, int32_t threads) {
    WW_GIVEN(world);
    return reinterpret_cast<ww_planner*>(new PlannerHandle{nullptr, Planner(worldOf(world), {.threads = threads})});
}

ww_planner* ww_planner_new_with_jobs(const ww_world* world, const ww_job_system* jobs, int32_t max_jobs) {
    WW_GIVEN(world);
    std::unique_ptr<JobSystem> adopted = adoptJobs(jobs);
    WW_TRY(adopted);
    Planner planner(worldOf(world), {.threads = max_jobs, .jobs = adopted.get()});
    return reinterpret_cast<ww_planner*>(new PlannerHandle{std::move(adopted), std::move(planner)});
}

void ww_planner_free(ww_planner* planner) {
    delete reinterpret_cast<PlannerHandle*>(planner);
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
    const Planner& own = reinterpret_cast<const PlannerHandle*>(planner)->planner;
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
