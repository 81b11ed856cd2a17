#include "planner/query_queue.h"

#include <waywright/nav/changes.h>
#include <waywright/nav/planner.h>

#include <map>

namespace waywright {

struct Planner::State {
    struct Entry {
        PathQuery query;
        int priority = 0;
        Callback callback;
        detail::JobPointer job; ///< Null unless the query is pending.
        std::optional<Plan> plan;
        double radius = 0; ///< The agent radius of `plan`.
    };

    State(World start, PlannerSettings settings) : world(std::move(start)), queue(world, settings) {}

    /// Entries are shared, so that one outlives a callback that cancels it.
    std::shared_ptr<Entry> find(Ticket ticket) const {
        const auto found = entries.find(ticket);
        return found == entries.end() ? nullptr : found->second;
    }

    void stop(Entry& entry) {
        if (!entry.job)
            return;
        queue.cancel(*entry.job);
        entry.job.reset();
        --pending;
    }

    void start(Ticket ticket, Entry& entry) {
        stop(entry);
        entry.job = std::make_shared<detail::Job>(
            detail::Job{.ticket = ticket, .query = entry.query, .priority = entry.priority, .serial = ++jobsMade});
        ++pending;
        queue.push(entry.job);
    }

    static bool isTouched(const Entry& entry, const WorldChange& change) {
        // A query whose tag no marker had may have failed, and is worth asking again once one has it.
        return entry.plan &&
               (change.touchesMarkers(entry.query.goalTag) ||
                (entry.plan->verdict && change.touches(entry.plan->path, entry.radius, entry.query.time)));
    }

    void deliver(const detail::JobPointer& job) {
        const std::shared_ptr<Entry> entry = find(job->ticket);
        if (!entry || entry->job != job)
            return;
        entry->job.reset();
        --pending;
        Plan& plan = entry->plan.emplace(std::move(job->plan));
        const World& seen = *job->world;
        if (const auto type = seen.findAgentType(job->query.who.agent))
            entry->radius = job->query.who.radius.value_or(seen.map().agentTypes[*type].radius);
        plan.isStale = plan.revision != revision && isTouched(*entry, WorldChange(seen, world));
        if (entry->callback)
            entry->callback(job->ticket, plan);
    }

    World world;
    std::uint64_t revision = 0;
    std::uint64_t ticketsMade = 0;
    std::uint64_t jobsMade = 0;
    std::size_t pending = 0;
    std::map<Ticket, std::shared_ptr<Entry>> entries;
    detail::QueryQueue queue;
};

Planner::Planner(World world, PlannerSettings settings) : state_(std::make_unique<State>(std::move(world), settings)) {}
Planner::Planner(Planner&&) noexcept = default;
Planner& Planner::operator=(Planner&&) noexcept = default;
Planner::~Planner() = default;

Ticket Planner::submit(PathQuery query, int priority, Callback callback) {
    const auto ticket = static_cast<Ticket>(++state_->ticketsMade);
    auto entry = std::make_shared<State::Entry>(State::Entry{std::move(query), priority, std::move(callback)});
    state_->start(ticket, *entry);
    state_->entries.emplace(ticket, std::move(entry));
    return ticket;
}

bool Planner::replan(Ticket ticket, std::optional<Place> from, std::optional<double> time) {
    const auto entry = state_->find(ticket);
    if (!entry)
        return false;
    if (from)
        entry->query.from = std::move(*from);
    entry->query.time = time.value_or(entry->query.time);
    state_->start(ticket, *entry);
    return true;
}

void Planner::cancel(Ticket ticket) {
    if (const auto entry = state_->find(ticket))
        state_->stop(*entry);
    state_->entries.erase(ticket);
}

const Plan* Planner::poll(Ticket ticket) const {
    const auto entry = state_->find(ticket);
    return entry && entry->plan ? &*entry->plan : nullptr;
}

bool Planner::isPending(Ticket ticket) const {
    const auto entry = state_->find(ticket);
    return entry && entry->job;
}

std::size_t Planner::pendingCount() const {
    return state_->pending;
}

std::vector<Ticket> Planner::setWorld(World world) {
    const WorldChange change(state_->world, world);
    state_->world = world;
    state_->queue.setWorld(std::move(world), ++state_->revision);
    std::vector<Ticket> stale;
    for (const auto& [ticket, entry] : state_->entries)
        if (entry->plan && !entry->plan->isStale && State::isTouched(*entry, change)) {
            entry->plan->isStale = true;
            stale.push_back(ticket);
        }
    return stale;
}

void Planner::update(std::int64_t budget) {
    for (const detail::JobPointer& job : state_->queue.collect(budget))
        state_->deliver(job);
}

void Planner::finish() {
    while (state_->pending > 0) {
        state_->queue.finishOne();
        update();
    }
}

} // namespace waywright
