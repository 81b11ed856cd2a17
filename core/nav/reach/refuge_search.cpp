#include "reach/refuge_search.h"

namespace waywright::detail {
namespace {

constexpr int maxRefugeSplits = 400;
/// A piece is split only if it may beat the best point by this factor.
constexpr double minRefugeGain = 1.01;
/// A threat that stands on the agent ties with it everywhere, give or take the floods' errors.
constexpr double tiedShare = 0.98;

} // namespace

void RefugeSearch::begin(QueryContext& context, const MeshLocation& start, const Location& threat, double maxCost) {
    context_ = &context;
    threat_ = context.world().toWorld(threat, context.time());
    gap_ = infinity;
    best_ = 0;
    pieces_.clear();
    open_.clear();
    tried_.clear();
    const MeshLocation lair = context.fitNear(threat, 4 * context.radius());
    if (!lair.meshPoint || !reachability_.connects(context, lair, start))
        return;
    surfaceSearch_.begin(context, {});
    flood_.beginFlood(context, {lair, {&start, 1}, &noTolls_}, &surfaceSearch_);
    if (flood_.floodUpTo(infinity) == none)
        return;
    gap_ = flood_.costToGoal(0);
    // The threat can follow the agent to a refuge, and the heuristic there is at most the cost of going back.
    while (flood_.floodUpTo(1.05 * (gap_ + 2 * maxCost)) != none)
        continue;
    std::ranges::for_each(flood_.fronts(), &Wavefront::sortVisits);
}

void RefugeSearch::addArea(Wavefront& ours, SurfaceIndex surface, const CostContour::Area& area) {
    Piece& piece = pieces_.grow();
    piece.ours = &ours;
    piece.theirs = gap_ < infinity ? flood_.frontIfAny(ours.surface()) : nullptr;
    piece.surface = surface;
    piece.ourVisits = area.visits;
    // The threat's cells are whole triangles.
    piece.theirVisits =
        piece.theirs ? piece.theirs->visitsTo(piece.theirs->cells().cellAt({area.corners.front(), area.triangle}))
                     : std::span<const Wavefront::Visit>();
    piece.corners = area.corners;
    rateLast();
}

void RefugeSearch::rateLast() {
    const Piece& piece = pieces_.back();
    Vec2 centre;
    for (const Vec2 corner : piece.corners)
        centre += corner / static_cast<double>(piece.corners.size());
    bool isFirst = false;
    double bound = 0;
    for (const Vec2 corner : piece.corners) {
        // Just inside the piece, a point is on the right side of every wall.
        const Vec2 at = lerp(corner, centre, 1e-4);
        Refuge refuge{context_->locationOn(piece.surface, at), piece.ours->costAt(piece.ourVisits, at), 0};
        const double most = gap_ < infinity
                                ? gap_ + refuge.cost
                                : distance(context_->world().toWorld(refuge.location, context_->time()), threat_);
        refuge.safety = std::min(most, piece.theirs ? piece.theirs->costAt(piece.theirVisits, at) : infinity);
        bound = std::max(bound, most);
        if (gap_ == infinity || refuge.safety >= tiedShare * refuge.cost) {
            isFirst = true;
            best_ = std::max(best_, refuge.safety);
            tried_.push_back(refuge);
        }
    }
    bound = piece.theirVisits.empty() ? bound : infinity;
    for (const Wavefront::Visit& visit : piece.theirVisits)
        bound = std::min(bound, piece.theirs->highestCostIn(visit.wave, piece.corners));
    if (isFirst)
        open_.push(-bound, static_cast<std::uint32_t>(pieces_.size() - 1));
}

void RefugeSearch::finish(std::vector<Refuge>& refuges) {
    for (int splits = 0; splits < maxRefugeSplits && !open_.empty() && -open_.top().key > minRefugeGain * best_;
         ++splits) {
        const std::uint32_t whole = open_.pop().index;
        for (const double sign : {1, -1}) {
            Piece& half = pieces_.grow();
            half = pieces_[whole];
            const auto count = std::ssize(half.corners);
            appendHalf(half.corners, 0, sign);
            half.corners.erase(half.corners.begin(), half.corners.begin() + count);
            rateLast();
        }
    }
    refuges.swap(tried_);
}

} // namespace waywright::detail
