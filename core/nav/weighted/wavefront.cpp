#include "weighted/wavefront.h"

#include "query/tracer.h"

#include <waywright/navmesh/mesh_points.h>

namespace waywright::detail {
namespace {

/// Weighted A*: it gives up to this share of the cost for a much narrower search.
constexpr double fastExtraWaveWeight = 0.01;
/// These two are shares of the route's cost: the smallest gain for which a gate takes another label, and the error
/// allowed in a window.
constexpr double minGain = 0.002;
constexpr double windowError = 0.002;
constexpr double fineShare = 0.25;
/// The floor of `scale_`, in mesh tolerances. Near a source the route can seem to cost nothing, and a wave could then
/// circle a corner for ever on gains that are only rounding errors.
constexpr double minScale = 1e5;
/// The landmarks' bound is taken to be linear along a gate up to this width, in raster spacings, or if its middle is
/// off the line by no more than this share of the route's cost.
constexpr double widestEvenGate = 1.5;
constexpr double evenGateError = 0.01;
/// Interpolation can be wrong by about this share of the cost of crossing a raster cell. An error of up to the second
/// share of the route's cost is accepted.
constexpr double rasterErrorCells = 0.2;
constexpr double rasterErrorShare = 0.005;
constexpr int maxDominanceSplits = 3;
/// A wave with only one way on passes this many triangles before it waits its turn again.
constexpr int maxUnqueuedSteps = 4;

bool holdsBox(const Box& outer, const Box& inner) {
    return outer.contains(inner.min) && outer.contains(inner.max);
}

} // namespace

double Wavefront::extraHeuristicWeightOf(const Rules& rules) {
    return rules.exact ? 0 : fastExtraWaveWeight;
}

void Wavefront::begin(QueryContext& context, SurfaceIndex surface, const Tolls& tolls, const Rules& rules) {
    context_ = &context;
    surface_ = surface;
    rules_ = rules;
    const BakedSurface& baked = context.baked(surface);
    const CostField field(baked, context.areaCosts());
    // Only the terrain mesh says which of the welded surfaces a cell is on.
    isUniform_ = field.isUniform() && !(rules.keepsVisits && baked.weldedMesh);
    uniformWeight_ = field.cheapest();
    weights_ = context.areaCosts().costs.data();
    mesh_ = isUniform_ ? baked.mesh.get() : &field.mesh();
    squaredWidth_ = baked.mesh->squaredWidthFor(context.radius());
    const bool erodes = rules.erodes && context.radius() > minErodedRadius * mesh_->tolerance;
    arcRadius_ = erodes ? 0 : static_cast<float>(context.radius());
    hasCells_ = erodes || rules.keepsVisits || context.hasTolls(surface);
    if (hasCells_)
        cells_.begin(baked, *mesh_, context.radius(), erodes, tolls, surface);

    weldedMesh_ = baked.weldedMesh;
    if (weldedMesh_ && isUniform_)
        heuristic_.landmarks = nullptr;
    isOnObject_.reset(context.layout().surfaces.size());

    tree_.begin(mesh_->tolerance);
    sources_.clear();
    labels_.clear();
    arrivals_.clear();
    open_.clear();
    targets_.clear();
    visits_.clear();
    gateHeads_.clear();
    scanned_.clear();
    heads_.reset(4 * static_cast<std::size_t>(mesh_->triangles.size()));
    isTarget_.reset(context.layout().surfaces[surface].endpoints.size());
}

MeshPoint Wavefront::onMesh(MeshPoint inWalls) {
    return isUniform_ ? inWalls : inTerrainMesh(context_->baked(surface_), inWalls, lineWalker_);
}

void Wavefront::addGoal(MeshPoint at, std::uint32_t index) {
    addTarget(onMesh(at), firstGoal + index);
}

void Wavefront::addTarget(MeshPoint at, std::uint32_t id) {
    if (!at)
        return;
    std::uint32_t& first = heads_.at(edgeAt(at.triangle, 3), none);
    targets_.push_back({at.at, id, none, std::exchange(first, static_cast<std::uint32_t>(targets_.size()))});
}

/// Makes targets of the endpoints in a box that grows with the search, which is cheaper than asking for each triangle.
void Wavefront::addEndpointsNear(const Box& box) {
    auto found = std::ranges::find_if(scanned_, [&](const Box& each) { return holdsBox(each, box); });
    if (found == scanned_.end()) {
        found = std::ranges::find_if(scanned_, [&](const Box& each) { return each.overlaps(box); });
        if (found == scanned_.end())
            found = scanned_.emplace(scanned_.end());
        found->add(box);
        *found = found->grown((found->size().x + found->size().y) / 12);
        const WorldLayout& layout = context_->layout();
        layout.forEachEndpointIn(surface_, found->grown(1.5 * context_->radius() + 1e-6), [&](EndpointId endpoint) {
            if (isTarget_.add(layout.endpoints[endpoint].slot))
                addTarget(onMesh(context_->standAt(endpoint)), endpoint);
        });
    }
    std::iter_swap(found, scanned_.begin());
}

void Wavefront::addSource(MeshPoint from, double cost, double tolls, std::uint32_t origin) {
    const MeshPoint meshPoint = onMesh(from);
    const std::uint32_t cell = meshPoint && hasCells_ ? cells_.cellAt(meshPoint) : meshPoint.triangle;
    if (cell == none)
        return;
    scale_ = cost - tolls + heuristic_.bySubgoals(from.at);
    sources_.push_back({{{from.at, from.at}, from.at, cost}, weightOf(meshPoint.triangle), 0, tolls, {}, none, origin});
    spread(
        cell, none,
        {tree_.addStart(from.at), static_cast<std::uint32_t>(sources_.size() - 1), cost, weightOf(meshPoint.triangle)});
}

void Wavefront::spreadUpTo(double limit) {
    while (arrivals_.empty() && !open_.empty() && open_.top().key <= limit) {
        const auto [key, index] = open_.pop();
        if (labels_[index].dropped)
            continue;
        const Label label = labels_[index];
        scale_ = std::max(hasCells_ ? key - sources_[label.wave.source].tolls : key,
                          minScale * mesh_->tolerance * label.wave.weight);
        expand(label);
    }
}

Tracer* Wavefront::tracerHere() const {
    Tracer* const tracer = context_->meter.activeTracer();
    if (tracer) [[unlikely]]
        tracer->enter(surface(), *mesh_, context_->radius());
    return tracer;
}

void Wavefront::expand(const Label& label) {
    context_->meter.spend(1);
    const std::uint32_t cell = cellOf(label.entry);
    if (const double beyond = weightOf(triangleUnder(cell)); beyond != label.wave.weight)
        refract(label, beyond);
    else
        spread(cell, label.entry, label.wave);
}

void Wavefront::refract(const Label& label, double beyond) {
    const WaveTree::Bend left = tree_[label.wave.funnel.left];
    const WaveTree::Bend right = tree_[label.wave.funnel.right];
    const double tolerance = (rules_.exact || rules_.erodes ? fineShare : 1) * windowError * scale_;
    for (const Window& window : refraction_.cross(tree_, label.wave, beyond, tolerance)) {
        Wave wave{tree_.addStart(window.image), static_cast<std::uint32_t>(sources_.size()), window.base,
                  window.slidesFrom ? label.wave.weight : beyond};
        const auto openingEnd = [&](Vec2 at) {
            return tree_.extend(wave.funnel.apex, at, at == left.at ? left.radius : at == right.at ? right.radius : 0);
        };
        if (window.opening.a != window.opening.b) {
            wave.funnel.left = openingEnd(window.opening.a);
            wave.funnel.right = openingEnd(window.opening.b);
        }
        const Source& previous = sources_[label.wave.source];
        sources_.push_back(
            {window, wave.weight, beyond, previous.tolls, label.wave.funnel, label.wave.source, previous.origin});
        const std::uint32_t entry = window.slidesFrom ? twinOf(label.entry) : label.entry;
        spread(cellOf(entry), entry, wave);
    }
}

void Wavefront::spread(std::uint32_t cell, std::uint32_t entry, const Wave& wave) {
    hasCells_ ? spreadOverCell(cell, entry, wave) : spreadOverTriangle(cell, entry, wave);
}

void Wavefront::reachTargets(TriangleId triangle, std::uint32_t cell, const Wave& wave) {
    if (rules_.withEndpoints)
        if (const Box box = Box::around(mesh_->cornersOf(triangle));
            scanned_.empty() || !holdsBox(scanned_.front(), box))
            addEndpointsNear(box);
    for (std::uint32_t index = heads_.get(edgeAt(triangle, 3), none); index != none; index = targets_[index].next) {
        Target& target = targets_[index];
        if (hasCells_ && target.cell == none)
            target.cell = cells_.cellAt({target.at, triangle});
        if (hasCells_ && target.cell != cell)
            continue;
        const std::uint32_t bend = tree_.lastBendToward(wave.funnel, target.at);
        arrivals_.push_back({target.id, wave.base + wave.weight * tree_.distanceVia(bend, target.at),
                             sources_[wave.source].tolls, bend, wave.source, triangle});
    }
}

void Wavefront::spreadOverTriangle(TriangleId triangle, Edge entry, Wave wave) {
    for (int step = 0;; ++step) {
        if (Tracer* tracer = tracerHere()) [[unlikely]]
            tracer->spread(mesh_->cornersOf(triangle), scale_);
        reachTargets(triangle, triangle, wave);
        unsigned exits = mesh_->triangles[triangle].open & (entry == none ? 7U : ~bitOf(entry));
        if (exits == 0)
            return;
        const bool isOnlyWay = (exits & (exits - 1)) == 0;
        for (; (exits & (exits - 1)) != 0; exits &= exits - 1) {
            Wave forked = wave;
            passEdge(edgeAt(triangle, std::countr_zero(exits)), forked, false);
        }
        const Edge exit = edgeAt(triangle, std::countr_zero(exits));
        if (!passEdge(exit, wave, isOnlyWay && step < maxUnqueuedSteps))
            return;
        entry = mesh_->twin(exit);
        triangle = triangleOf(entry);
    }
}

/// Moves the wave on to an edge. Returns true if the caller should take it further, and otherwise queues or drops it.
bool Wavefront::passEdge(Edge exit, Wave& wave, bool mayGoOn) {
    const Segment gate = mesh_->segment(exit);
    const Edge entry = mesh_->twin(exit);
    if (squaredDistance(gate.a, gate.b) < squaredWidth_ && startsAtWall(*mesh_, exit) && startsAtWall(*mesh_, entry)) {
        if (Tracer* tracer = tracerHere()) [[unlikely]]
            tracer->tooNarrow(exit, "this gap");
        return false;
    }
    const auto radiusAt = [&](Edge spoke) { return arcRadius_ > 0 && startsAtWall(*mesh_, spoke) ? arcRadius_ : 0; };
    const std::uint32_t bendsBefore = tree_.size();
    if (tree_[wave.funnel.left].at != gate.a)
        tree_.advance<false>(wave.funnel, gate.a, radiusAt(nextEdge(entry)));
    if (tree_[wave.funnel.right].at != gate.b)
        tree_.advance<true>(wave.funnel, gate.b, radiusAt(nextEdge(exit)));
    const bool isBorder = weightOf(triangleOf(entry)) != wave.weight;
    const Span span = spanOf(wave);
    if (!admit(wave, span, entry, isBorder, heads_.at(std::min(exit, entry), none))) {
        tree_.truncate(bendsBefore);
        return false;
    }
    if (mayGoOn && !isBorder)
        return true;
    queueLast(span);
    return false;
}

void Wavefront::spreadOverCell(std::uint32_t cell, std::uint32_t entry, const Wave& wave) {
    if (Tracer* tracer = tracerHere()) [[unlikely]] {
        const std::span corners = cells_.cornersOf(cells_.cell(cell));
        for (std::size_t index = 2; index < corners.size(); ++index)
            tracer->spread({corners[0].at, corners[index - 1].at, corners[index].at}, scale_);
    }
    if (rules_.keepsVisits)
        visits_.push_back({cell, wave});
    reachTargets(cells_.cell(cell).triangle, cell, wave);
    cells_.linkGates(cell);
    gateHeads_.resize(cells_.gateCount() / 2, none);
    for (std::uint32_t exit = cells_.cell(cell).firstGate; exit != none; exit = cells_.gate(exit).next) {
        if (exit == entry)
            continue;
        const ConvexCells::Gate& near = cells_.gate(exit);
        const ConvexCells::Gate& far = cells_.gate(exit ^ 1U);
        const std::uint32_t bendsBefore = tree_.size();
        Wave onward = wave;
        if (tree_[onward.funnel.left].at != near.tail)
            tree_.advance<false>(onward.funnel, near.tail, near.isOnWall ? arcRadius_ : 0);
        if (tree_[onward.funnel.right].at != far.tail)
            tree_.advance<true>(onward.funnel, far.tail, far.isOnWall ? arcRadius_ : 0);
        const double toll = cells_.tollAt(exit);
        if (toll > 0) {
            onward.base += toll;
            onward.source = static_cast<std::uint32_t>(sources_.size());
            sources_.push_back(sources_[wave.source]);
            sources_.back().tolls += toll;
        }
        const Span span = spanOf(onward);
        const bool isBorder = toll > 0 || weightOf(cells_.cell(far.cell).triangle) != wave.weight;
        if (admit(onward, span, exit ^ 1U, isBorder, gateHeads_[exit / 2]))
            queueLast(span);
        else
            tree_.truncate(bendsBefore);
    }
}

Wavefront::Span Wavefront::spanOf(const Wave& wave) const {
    const Segment gate{tree_[wave.funnel.left].at, tree_[wave.funnel.right].at};
    const double width = distance(gate.a, gate.b);
    return {gate, (gate.b - gate.a) * (1 / width), width};
}

/// Adds a label to its gate's list and drops the labels that it dominates. Returns false if it is itself dominated. A
/// wave that meets a cheaper one head on can stop too, so both directions share the list that starts at `first`.
bool Wavefront::admit(const Wave& wave, const Span& span, std::uint32_t entry, bool isBorder, std::uint32_t& first) {
    // A disc passes a wall's corner at a distance, so that is where the costs are compared.
    const auto costAtEnd = [&](const WaveTree::Bend& end, double sign) {
        const double inset = isBorder ? 0 : std::min<double>(end.radius, span.width / 2);
        return wave.base + wave.weight * (end.distance + sign * inset * dot(end.heading, span.along));
    };
    Label label{wave, costAtEnd(tree_[wave.funnel.left], 1), costAtEnd(tree_[wave.funnel.right], -1), entry, none,
                false};
    const double slack = rules_.exact && isUniform_
                             ? mesh_->tolerance
                             : (rules_.exact || rules_.erodes ? fineShare : 1) * minGain * scale_;
    for (std::uint32_t* link = &first; *link != none;) {
        Label& other = labels_[*link];
        const bool isAlongside = other.entry == entry;
        const double leftGain = (isAlongside ? other.left : other.right) - label.left;
        const double rightGain = (isAlongside ? other.right : other.left) - label.right;
        if (leftGain <= slack && rightGain <= slack && dominatesInside(other, label, span, slack))
            return false;
        if (leftGain >= 0 && rightGain >= 0 && dominatesInside(label, other, spanOf(other.wave), 0)) {
            other.dropped = true;
            *link = other.rival;
        } else {
            link = &other.rival;
        }
    }
    label.rival = std::exchange(first, static_cast<std::uint32_t>(labels_.size()));
    labels_.push_back(label);
    return true;
}

/// Given that `a` is cheaper than `b` at both ends of b's gate, tells whether it is cheaper in between.
bool Wavefront::dominatesInside(const Label& a, const Label& b, const Span& span, double slack) const {
    // Paths from one source cannot cross. Another source may be better in the middle only.
    if (a.wave.source == b.wave.source)
        return true;
    if (rules_.exact && isUniform_)
        return false;
    const bool isAlongside = a.entry == b.entry;
    const auto costAtEnd = [&](bool isLeft) {
        return a.wave.base +
               a.wave.weight * tree_[isLeft == isAlongside ? a.wave.funnel.left : a.wave.funnel.right].distance;
    };
    return staysBelow(a.wave, b.wave, span, {0, costAtEnd(true)}, {span.width, costAtEnd(false)}, slack,
                      maxDominanceSplits);
}

/// Whether `a` costs no more than `b` between two samples of `a`. Both costs are convex along the gate, so it is enough
/// that the line through the samples does. Where the line is farthest above `b`, the interval is split.
bool Wavefront::staysBelow(const Wave& a, const Wave& b, const Span& span, Sample left, Sample right, double slack,
                           int splitsLeft) const {
    const double slope = (right.cost - left.cost) / (right.along - left.along);
    if (std::abs(slope) >= b.weight)
        return true;
    const Vec2 heading = headingAcross(span.along, slope / b.weight);
    const std::uint32_t bend = tree_.lastBendHeading(b.funnel, heading);
    const Vec2 offset = span.gate.a - tree_[bend].at;
    if (b.base + b.weight * (tree_[bend].distance + dot(heading, offset)) + slack >= left.cost - slope * left.along)
        return true;
    const double along = cross(heading, offset) / cross(span.along, heading);
    if (!(along > left.along && along < right.along))
        return true;
    const Vec2 point = span.gate.a + span.along * along;
    const Sample middle{along, costAt(a, point)};
    return middle.cost <= b.base + b.weight * tree_.distanceVia(bend, point) + slack &&
           (splitsLeft == 0 || (staysBelow(a, b, span, left, middle, slack, splitsLeft - 1) &&
                                staysBelow(a, b, span, middle, right, slack, splitsLeft - 1)));
}

void Wavefront::queueLast(const Span& span) {
    const Wave& wave = labels_.back().wave;
    const double least = heuristic_.landmarks && hasLandmarksOn(triangleUnder(cellOf(labels_.back().entry)))
                             ? leastByLandmarks(wave, span)
                             : leastAlong(wave, span, heuristic_.bySubgoals(span.gate, tree_[wave.funnel.apex].at));
    const double ahead = std::max(least - std::max(labels_.back().left, labels_.back().right), 0.0);
    open_.push(least + extraHeuristicWeightOf(rules_) * ahead, static_cast<std::uint32_t>(labels_.size() - 1));
}

/// Returns the least, along the gate, of the wave's cost plus a linear bound on the rest.
double Wavefront::leastAlong(const Wave& wave, const Span& span, Heuristic::Line rest) const {
    const double full = wave.weight * span.width;
    const double fall = std::clamp(rest.left - rest.right, -full, full);
    const Vec2 heading = headingAcross(span.along, fall / full);
    const WaveTree::Bend& bend = tree_[tree_.lastBendHeading(wave.funnel, heading)];
    const double atLeft = std::min(rest.left, rest.right + fall);
    const Vec2 offset = span.gate.a - bend.at;
    // The minimum may lie on the rest of the gate, if the span is only a part of it.
    const double slant = cross(span.along, heading);
    const double margin = 1e-6 * span.width;
    if (const double along = slant == 0 ? 0 : cross(heading, offset) / slant; along < -margin)
        return costAt(wave, span.gate.a) + atLeft;
    else if (along > span.width + margin)
        return costAt(wave, span.gate.b) + atLeft - fall;
    return wave.base + wave.weight * (bend.distance + dot(heading, offset)) + atLeft;
}

bool Wavefront::hasLandmarksOn(TriangleId triangle) {
    if (!weldedMesh_)
        return true;
    const SurfaceIndex surface = weldedMesh_->originOf(triangle).surface;
    if (!isOnObject_.has(surface))
        isOnObject_.set(surface, isOnObject(context_->world().data(), surface));
    return !isOnObject_.get(surface, true);
}

double Wavefront::restFrom(Vec2 point, TriangleId triangle) {
    return heuristic_.landmarks && hasLandmarksOn(triangle) ? restAt(point, weightOf(triangle))
                                                            : heuristic_.bySubgoals(point);
}

double Wavefront::restAt(Vec2 point, double weight) const {
    const double error = rasterErrorCells * weight * heuristic_.landmarks->spacing();
    return std::max(heuristic_.bySubgoals(point),
                    heuristic_.byLandmarks(point) - std::max(error - rasterErrorShare * scale_, 0.0));
}

double Wavefront::leastByLandmarks(const Wave& wave, const Span& span) {
    const auto restAtEnd = [&](std::uint32_t bend) {
        double& rest = tree_.restAt(bend);
        return rest = rest < 0 ? restAt(tree_[bend].at, wave.weight) : rest;
    };
    return leastBetween(wave, span, {0, restAtEnd(wave.funnel.left)}, {span.width, restAtEnd(wave.funnel.right)},
                        infinity);
}

/// Returns the least of `known` and of the wave's cost plus the heuristic between two samples of the heuristic. Along a
/// wide gate that can dip far below its value at the ends, so the interval is halved until it is nearly linear.
double Wavefront::leastBetween(const Wave& wave, const Span& span, Sample left, Sample right, double known) const {
    const double width = right.along - left.along;
    const Span part{{span.gate.a + span.along * left.along, span.gate.a + span.along * right.along}, span.along, width};
    if (width <= widestEvenGate * heuristic_.landmarks->spacing())
        return std::min(known, leastAlong(wave, part, {left.cost, right.cost}));
    const Sample middle{left.along + width / 2, restAt(part.gate.at(0.5), wave.weight)};
    const double sag = (left.cost + right.cost) / 2 - middle.cost;
    const double least = leastAlong(wave, part, {left.cost, right.cost}) - std::max(sag, 0.0);
    if (std::abs(sag) <= evenGateError * scale_ || least - std::abs(sag) >= known)
        return std::min(known, least);
    if (costAt(wave, part.gate.a) + left.cost < costAt(wave, part.gate.b) + right.cost)
        return leastBetween(wave, span, middle, right, leastBetween(wave, span, left, middle, known));
    return leastBetween(wave, span, left, middle, leastBetween(wave, span, middle, right, known));
}

double Wavefront::costAt(std::span<const Visit> visits, Vec2 point) const {
    double least = infinity;
    for (const Visit& visit : visits)
        least = std::min(least, costAt(visit.wave, point));
    return least;
}

double Wavefront::highestCostIn(const Wave& wave, std::span<const Vec2> corners) const {
    double highest = 0;
    for (const Vec2 corner : corners)
        highest = std::max(highest, costAt(wave, corner));
    return highest;
}

std::uint32_t Wavefront::trace(const Arrival& arrival, Vec2 end, std::vector<Waypoint>& waypoints) const {
    const double least = 100 * mesh_->tolerance;
    waypoints.assign(1, {end});
    const auto stepBack = [&](const Waypoint& to, double weight) {
        if (squaredDistance(waypoints.back().at, to.at) <= least * least) {
            waypoints.back().border = {};
            return;
        }
        waypoints.back().weight = weight;
        waypoints.push_back(to);
    };
    std::uint32_t bend = arrival.bend;
    for (const Source* source = &sources_[arrival.source];; source = &sources_[source->previous]) {
        for (; tree_[bend].parent != bend; bend = tree_[bend].parent)
            stepBack({tree_[bend].at, tree_[bend].radius > 0}, source->weight);
        const auto& [opening, image, base, slidesFrom] = source->window;
        const Vec2 ray = waypoints.back().at - image;
        const double across = cross(ray, opening.b - opening.a);
        const bool isAslant = across * across > 1e-18 * squaredLength(ray) * squaredDistance(opening.a, opening.b);
        const double fraction = isAslant ? cross(ray, image - opening.a) / across : nearestFraction(opening, image);
        const Segment border{tree_[source->before.left].at, tree_[source->before.right].at};
        stepBack({fraction >= 1 ? opening.b : opening.at(std::max(fraction, 0.0)), false, border}, source->weight);
        if (source->previous == none) {
            if (waypoints.size() == 1)
                waypoints.emplace_back();
            waypoints.back() = {image};
            std::ranges::reverse(waypoints);
            return source->origin;
        }
        if (slidesFrom)
            stepBack({*slidesFrom, false, border}, source->slideWeight);
        bend = tree_.lastBendToward(source->before, waypoints.back().at);
    }
}

} // namespace waywright::detail
