#include "grid/gatherings.h"

namespace waywright::detail::grid {
namespace {

/// The seats go beyond those that are needed by some rings, each about two cells wide, for a path round the group.
std::size_t withMargin(std::size_t seats, std::size_t rings) {
    return seats + rings * (16 + 8 * static_cast<std::size_t>(std::sqrt(static_cast<double>(seats))));
}

/// Works out one gathering's state for the coming step. It changes nothing in the crowd, so many can run in parallel.
class SeatingPlan {
public:
    SeatingPlan(const CrowdState& crowd, GoalIndex goalIndex) : crowd_(crowd), goalIndex_(goalIndex) {}

    void make(FlowFieldBuilder& builder) {
        const Goal& goal = crowd_.goals[goalIndex_];
        const NavGrid& navGrid = *crowd_.navGrids[goal.key.navGridIndex];
        gathering_ = *goal.gathering;
        if (!gathering_.seats || crowd_.goals.membersOf(goalIndex_) < gathering_.members)
            gathering_.mostSeated = gathering_.contestedSteps = gathering_.concededLimit = 0;
        std::size_t count = withMargin(goal.targets.cells().size(), 2);
        for (;; gathering_.seats.reset()) {
            if (!gathering_.seats)
                gathering_.seats = makePooled<Seats>(navGrid, goal.targets, count);
            takeCensus();
            if ((setLimits() && !shouldJoinPieces()) || gathering_.seats->isComplete())
                break;
            count = withMargin(gathering_.seats->all().size() * 9 / 8, 1);
        }
        seatMembers();
        if (seated_ > gathering_.mostSeated) {
            gathering_.mostSeated = seated_;
            gathering_.contestedSteps = 0;
        }
        if (seated_ == std::ssize(present_))
            return;
        const PooledVector<CellIndex> vacant = findVacancies();
        buildField(navGrid, vacant, builder);
        concedeIfContested(vacant.size());
    }

    void apply(CrowdState& crowd) {
        std::optional<Gathering>& gathering = crowd.goals.edit(goalIndex_).gathering;
        if (present_.empty())
            return gathering.reset();
        const bool isFilling = seated_ > gathering_.seated;
        gathering_.seated = seated_;
        gathering_.members = crowd.goals.membersOf(goalIndex_);
        gathering = std::move(gathering_);
        for (const auto& [agentIndex, rank, wasSeated, isSeated] : present_) {
            if (wasSeated && isSeated)
                continue;
            SolverAgent& agent = crowd.agents[agentIndex];
            agent.hasSeats = true;
            crowd.setSeated(agent, isSeated);
            agent.seeksVacancy = !isSeated && field_ && field_->at(agent.cell) != unreached;
            // While the gathering fills, those who wait for a seat are in a queue and not in a deadlock.
            if (isFilling) {
                agent.stalledSteps = 0;
                agent.isYielding = false;
            }
        }
        if (field_)
            crowd.vacancyFields.emplace(goalIndex_, std::move(field_));
    }

private:
    enum class Use : std::uint8_t {
        Free,
        Member,
        Lent, ///< Another agent is on it, but would have to make way.
        Held, ///< An agent that has arrived at another goal has at least as good a right to it.
    };
    struct Present {
        AgentIndex agentIndex;
        int rank;
        bool wasSeated;
        bool isSeated = false;
    };
    struct Piece {
        int targets = 0; ///< Those that are not held.
        int members = 0;
        int settled = 0; ///< The members that have arrived, and stay.
    };

    /// A target counts for more than another seat, and the fewer targets a goal has, the more each one does.
    bool holdsSeat(const SolverAgent& other, bool isTarget) const {
        const Targets& theirs = crowd_.goals[other.goalIndex].targets;
        return !isTarget || (theirs.contains(other.index) &&
                             theirs.cells().size() <= crowd_.goals[goalIndex_].targets.cells().size());
    }

    void takeCensus() {
        const Seats& seats = *gathering_.seats;
        const CellArray<AgentIndex>& occupants = crowd_.occupancy().occupants;
        uses_.assign(seats.all().size(), Use::Free);
        pieces_.assign(seats.pieceCount(), {});
        present_.clear();
        strangers_.clear();
        for (int rank = 0; rank < std::ssize(uses_); ++rank) {
            const bool isTarget = std::cmp_less(rank, seats.targetCount());
            Piece& piece = pieces_[seats.all()[rank].piece];
            if (const AgentIndex occupant = occupants[seats.all()[rank].cell]; occupant != noAgent) {
                const SolverAgent& agent = crowd_.agents[occupant];
                if (agent.goalIndex == goalIndex_ && agent.claim == Claim::Goal) {
                    uses_[rank] = Use::Member;
                    present_.push_back({occupant, rank, agent.hasSeats && agent.isAtDestination()});
                    ++piece.members;
                    piece.settled += agent.isAtDestination() && agent.presence == Presence::Stays ? 1 : 0;
                } else {
                    uses_[rank] = agent.hasArrived() && holdsSeat(agent, isTarget) ? Use::Held : Use::Lent;
                    if (agent.hasArrived())
                        strangers_.push_back(rank);
                }
            }
            piece.targets += isTarget && uses_[rank] != Use::Held ? 1 : 0;
        }
    }

    /// Once a piece's targets are all taken for good, it opens one more seat for each further member that has come.
    /// Returns false if that leaves too few seats to spare.
    bool setLimits() {
        const Seats& seats = *gathering_.seats;
        gathering_.rankLimits.assign(pieces_.size(), static_cast<int>(seats.targetCount()));
        PooledVector<int> wanted;
        wanted.reserve(pieces_.size());
        for (const Piece& piece : pieces_)
            wanted.push_back(piece.settled >= piece.targets ? piece.members - piece.targets : 0);
        for (std::size_t rank = seats.targetCount(); rank < uses_.size(); ++rank)
            if (const int piece = seats.all()[rank].piece; wanted[piece] > 0 && uses_[rank] != Use::Held) {
                --wanted[piece];
                gathering_.rankLimits[piece] = static_cast<int>(rank) + 1;
            }
        for (int& limit : gathering_.rankLimits)
            limit = std::max(limit, gathering_.concededLimit);
        return std::ranges::all_of(wanted, [](int count) { return count <= 0; }) &&
               std::ranges::all_of(gathering_.rankLimits,
                                   [&](int limit) { return withMargin(limit, 1) <= uses_.size(); });
    }

    /// Whether a piece overflows while another has room, and more seats may yet give a way from one to the other.
    bool shouldJoinPieces() const {
        return uses_.size() < 4 * gathering_.seats->targetCount() + 1024 &&
               std::ranges::any_of(pieces_, [](const Piece& piece) { return piece.members > piece.targets; }) &&
               std::ranges::any_of(pieces_, [](const Piece& piece) { return piece.members < piece.targets; });
    }

    bool isOpen(int rank) const { return rank < gathering_.rankLimits[gathering_.seats->all()[rank].piece]; }

    void seatMembers() {
        for (Present& member : present_)
            member.isSeated = isOpen(member.rank);
        seated_ = static_cast<int>(std::ranges::count(present_, true, &Present::isSeated));
    }

    /// The open seats that no member has, in the pieces that have members.
    PooledVector<CellIndex> findVacancies() const {
        const std::span<const Seats::Seat> seats = gathering_.seats->all();
        PooledVector<bool> hasFreeSeat(pieces_.size());
        for (int rank = 0; rank < std::ssize(uses_); ++rank)
            if (uses_[rank] == Use::Free && isOpen(rank))
                hasFreeSeat[seats[rank].piece] = true;
        PooledVector<CellIndex> vacant;
        for (int rank = 0; rank < std::ssize(uses_); ++rank) {
            const int piece = seats[rank].piece;
            // A lent seat is the last resort. If all moved up toward a passer-by, neither it nor they could move.
            if (uses_[rank] == (hasFreeSeat[piece] ? Use::Free : Use::Lent) && isOpen(rank) &&
                pieces_[piece].members > 0)
                vacant.push_back(seats[rank].cell);
        }
        return vacant;
    }

    void buildField(const NavGrid& navGrid, std::span<const CellIndex> vacant, FlowFieldBuilder& builder) {
        // A few newcomers had better walk round the group than make it move up, unless that is far longer. A throng
        // would jam where the group is thinnest, so each of them enters where it is.
        constexpr std::size_t maxWalkingRound = 16;
        const bool isThrong = present_.size() - seated_ > maxWalkingRound;
        const auto tollOf = [&](int rank) -> float {
            if (isThrong)
                return !isOpen(rank) || uses_[rank] == Use::Held || uses_[rank] == Use::Lent ? 3 : 0;
            return uses_[rank] == Use::Held || (uses_[rank] != Use::Free && isOpen(rank)) ? 1 : 0;
        };
        const Seats& seats = *gathering_.seats;
        field_ = builder.make(navGrid, seats.tiles(), vacant, [&](std::size_t place, TileCharges& charges) {
            std::ranges::transform(seats.ranksIn(place), charges.tolls.begin(), [&](int rank) {
                return rank < 0 ? unreached : tollOf(rank) * navGrid.cost(seats.all()[rank].cell);
            });
        });
    }

    /// Groups whose goals overlap can push each other off their seats for ever. So a group that has stopped filling
    /// settles for the seats at its rim that its members are on.
    void concedeIfContested(std::size_t vacancies) {
        constexpr int patience = 24;
        const auto rim = static_cast<int>(withMargin(std::ranges::max(gathering_.rankLimits), 1));
        const auto rivals = static_cast<std::size_t>(std::ranges::lower_bound(strangers_, rim) - strangers_.begin());
        // A group that has plenty of room is held up by something else.
        if (rivals == 0 || vacancies > 2 * rivals + 8 || ++gathering_.contestedSteps < patience)
            return;
        gathering_.contestedSteps = 0;
        // This keeps a group that passers-by go on disturbing from spreading without end.
        const std::size_t widest = gathering_.seats->targetCount() + 3 * (present_.size() + rivals);
        for (const Present& member : present_)
            if (!member.isSeated && member.rank < rim && std::cmp_less(member.rank, widest))
                gathering_.concededLimit = std::max(gathering_.concededLimit, member.rank + 1);
    }

    const CrowdState& crowd_;
    GoalIndex goalIndex_;
    Gathering gathering_;
    PooledVector<Use> uses_; ///< For each seat.
    PooledVector<Piece> pieces_;
    PooledVector<Present> present_; ///< The members that are on seats.
    PooledVector<int> strangers_;   ///< The ranks of the seats on which agents have arrived at other goals.
    int seated_ = 0;
    std::shared_ptr<const FlowField> field_;
};

} // namespace

void beginGathering(CrowdState& crowd, GoalIndex goalIndex) {
    if (crowd.goals[goalIndex].gathering)
        return;
    crowd.goals.edit(goalIndex).gathering.emplace();
    if (std::ranges::find(crowd.gatherings, goalIndex) == crowd.gatherings.end())
        crowd.gatherings.push_back(goalIndex);
}

void updateGatherings(CrowdState& crowd, FlowFieldWorkshop& workshop, ThreadPool& pool) {
    std::erase_if(crowd.gatherings, [&](GoalIndex goalIndex) {
        return crowd.goals.membersOf(goalIndex) == 0 || !crowd.goals[goalIndex].gathering;
    });
    if (crowd.gatherings.empty())
        return;
    const auto wasComplete = [&](GoalIndex goalIndex) {
        const Gathering& gathering = *crowd.goals[goalIndex].gathering;
        return gathering.seats && gathering.seated == gathering.members &&
               gathering.members == crowd.goals.membersOf(goalIndex);
    };
    PooledVector<bool> isComplete(crowd.goals.size());
    for (const GoalIndex goalIndex : crowd.gatherings)
        isComplete[goalIndex] = wasComplete(goalIndex);
    if (std::ranges::any_of(crowd.gatherings, wasComplete))
        for (const AgentIndex displaced : crowd.select(pool, [&](const SolverAgent& agent) {
                 return agent.claim == Claim::Goal && !agent.isAtDestination() && isComplete[agent.goalIndex];
             }))
            isComplete[crowd.agents[displaced].goalIndex] = false;
    PooledVector<SeatingPlan> plans;
    for (const GoalIndex goalIndex : crowd.gatherings)
        if (!isComplete[goalIndex])
            plans.emplace_back(crowd, goalIndex);
    workshop.forEach(crowd.layout, pool, plans.size(),
                     [&](std::size_t item, FlowFieldWorkshop::Tools& tools) { plans[item].make(tools.builder); });
    for (SeatingPlan& plan : plans)
        plan.apply(crowd);
}

void dropSeatsAt(CrowdState& crowd, std::size_t gridIndex, std::span<const int> tiles) {
    for (const GoalIndex goalIndex : crowd.gatherings) {
        if (crowd.goals.membersOf(goalIndex) == 0)
            continue;
        const Goal& goal = crowd.goals[goalIndex];
        const auto isNearSeats = [&](int tile) {
            for (int direction = 0; direction <= stay; ++direction)
                if (std::ranges::binary_search(goal.gathering->seats->tiles(),
                                               crowd.layout.neighbourTile(tile, direction)))
                    return true;
            return false;
        };
        if (goal.key.navGridIndex == gridIndex && goal.gathering && goal.gathering->seats &&
            std::ranges::any_of(tiles, isNearSeats))
            crowd.goals.edit(goalIndex).gathering->seats.reset();
    }
}

} // namespace waywright::detail::grid
