#include "weighted/wavefront.h"

#include "query/tracer.h"

namespace waywright::detail {
namespace {

/// Weighted A*: it gives up to 1.5% of the cost for a much narrower search.
constexpr double fastExtraWaveWeight = 0.015;
/// These two are fractions of the route's cost: the smallest gain for which a gate takes another label, and the error
/// allowed in a window.
constexpr double minGain = 0.002;
constexpr double windowError = 0.002;
/// The floor of `scale_`, in mesh tolerances. Near a source the route can seem to cost nothing, and a wave could then
/// circle a corner for ever on gains that are only rounding errors.
constexpr double minScale = 1e4;
/// The landmarks' bound is taken to be linear along a gate up to this width, in raster spacings.
constexpr double widestEvenGate = 3;

bool holds(const std::array<Vec2, 3>& corners, Vec2 point, double tolerance) {
    for (std::size_t side = 0; side < 3; ++side) {
        const Segment edge = edgeOf(corners, side);
        const double inward = orient(edge.a, edge.b, point);
        if (inward < 0 && inward * inward > tolerance * tolerance * squaredDistance(edge.a, edge.b))
            return false;
    }
    return true;
}

} // namespace

double Wavefront::extraHeuristicWeightOf(const Rules& rules) {
    return rules.exact ? 0 : fastExtraWaveWeight;
}

void Wavefront::begin(QueryContext& context, SurfaceIndex surface, MeshPoint goalAt, const Rules& rules) {
    context_ = &context;
    surface_ = surface;
    rules_ = rules;
    const BakedSurface& baked = context.baked(surface);
    field_.emplace(baked, context.areaCosts());
    mesh_ = isUniform() ? baked.mesh.get() : &field_->mesh();
    squaredWidth_ = baked.mesh->squaredWidthFor(context.radius());
    rules_.careful = rules.careful && !isUniform() && context.radius() > 0;
    if (rules_.careful)
        narrowGaps_.begin(baked, context.radius());
    goal_ = onMesh(goalAt);
    tolls_.clear();
    for (const PlacedToll& toll : context.tolls())
        if (toll.surface == surface)
            tolls_.push_back(&toll);

    tree_.begin({}, none, mesh_->tolerance);
    sources_.clear();
    labels_.clear();
    arrivals_.clear();
    open_.clear();
    targets_.clear();
    gates_.reset(4 * static_cast<std::size_t>(mesh_->triangles.size()));
    targetRanges_.reset(mesh_->triangles.size());
    if (heuristic_.landmarks)
        landmarkBounds_.reset(mesh_->vertices.size());
}

MeshPoint Wavefront::onMesh(MeshPoint inWalls) {
    return isUniform() ? inWalls : inTerrainMesh(context_->baked(surface_), inWalls, lineWalker_);
}

void Wavefront::addSource(MeshPoint from, double cost, std::uint32_t origin) {
    const Vec2 at = from.at;
    const MeshPoint meshPoint = onMesh(from);
    if (!meshPoint)
        return;
    scale_ = cost + heuristic_.at(at);
    const Wave wave{tree_.addStart(at, none), cost, weightOf(meshPoint.triangle)};
    sources_.push_back({{{at, at}, at, cost}, wave.weight, {}, none, origin});
    spread(meshPoint.triangle, none, {at, at}, wave, static_cast<std::uint32_t>(sources_.size() - 1));
}

void Wavefront::spreadUpTo(double limit) {
    while (arrivals_.empty() && !open_.empty() && open_.top().key <= limit) {
        const auto [key, index] = open_.pop();
        const Label label = labels_[index];
        scale_ = std::max(key, minScale * mesh_->tolerance * label.wave.weight);
        if (!label.dropped)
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
    if (Tracer* tracer = tracerHere()) [[unlikely]]
        tracer->spread(label.entry, scale_);
    const Segment gate{tree_[label.wave.funnel.left].at, tree_[label.wave.funnel.right].at};
    const double beyond = weightOf(triangleOf(label.entry));
    if (beyond == label.wave.weight)
        return spread(triangleOf(label.entry), label.entry, gate, label.wave, label.source);

    const double tolerance = (rules_.exact ? windowError / 4 : windowError) * scale_;
    for (const Window& window : refraction_.cross(tree_, label.wave, beyond, tolerance)) {
        Wave wave{tree_.addStart(window.image, none), window.base, window.slidesFrom ? label.wave.weight : beyond};
        if (window.opening.a != window.opening.b) {
            wave.funnel.left = tree_.extend(wave.funnel.apex, window.opening.a, none);
            wave.funnel.right = tree_.extend(wave.funnel.apex, window.opening.b, none);
        }
        sources_.push_back({window, wave.weight, label.wave.funnel, label.source, sources_[label.source].origin});
        const Edge entry = window.slidesFrom ? mesh_->twin(label.entry) : label.entry;
        spread(triangleOf(entry), entry, gate, wave, static_cast<std::uint32_t>(sources_.size() - 1));
    }
}

void Wavefront::spread(TriangleId triangle, Edge entry, const Segment& gate, const Wave& wave, std::uint32_t source) {
    const auto reach = [&](const Target& target) {
        if (rules_.careful && !narrowGaps_.inReach(triangle, gate.at(0.5), {target.at, target.at}))
            return;
        const std::uint32_t bend = tree_.lastBendToward(wave.funnel, target.at);
        arrivals_.push_back({target.id, wave.base + wave.weight * tree_.distanceVia(bend, target.at), bend, source});
    };
    if (triangle == goal_.triangle)
        reach({goal_.at, goal});
    if (rules_.withEndpoints)
        std::ranges::for_each(targetsIn(triangle), reach);
    for (const Edge exit : edgesOf(triangle))
        if (exit != entry && mesh_->isOpen(exit))
            pass(exit, gate, wave, source);
}

void Wavefront::pass(Edge exit, const Segment& behind, Wave wave, std::uint32_t source) {
    if (isTooNarrow(exit)) {
        if (Tracer* tracer = tracerHere()) [[unlikely]]
            tracer->tooNarrow(exit, "this gap");
        return;
    }
    Segment gate = mesh_->segment(exit);
    if (rules_.careful) {
        const auto part = narrowGaps_.inReach(triangleOf(exit), behind.at(0.5), gate);
        if (!part)
            return;
        gate = *part;
    }
    const std::uint32_t bendsBefore = tree_.size();
    if (tree_[wave.funnel.left].at != gate.a)
        tree_.advance<false>(wave.funnel, gate.a, none);
    if (tree_[wave.funnel.right].at != gate.b)
        tree_.advance<true>(wave.funnel, gate.b, none);
    if (!tolls_.empty())
        wave.base += tollBetween(behind, gate);
    Label label{wave,
                source,
                mesh_->twin(exit),
                none,
                wave.base + wave.weight * tree_[wave.funnel.left].distance,
                wave.base + wave.weight * tree_[wave.funnel.right].distance,
                false};
    if (!admit(label, exit))
        return tree_.truncate(bendsBefore);
    open_.push(keyOf(label, exit), static_cast<std::uint32_t>(labels_.size()));
    labels_.push_back(label);
}

bool Wavefront::isTooNarrow(Edge edge) const {
    return mesh_->squaredWidth(edge) < squaredWidth_ &&
           (isUniform() || (startsAtWall(*mesh_, edge) && startsAtWall(*mesh_, mesh_->twin(edge))));
}

/// A toll is paid at the first gate that lies inside its circle.
double Wavefront::tollBetween(const Segment& behind, const Segment& gate) const {
    double total = 0;
    for (const PlacedToll* toll : tolls_) {
        const auto covers = [&](const Segment& line) {
            return std::max(squaredDistance(toll->at, line.a), squaredDistance(toll->at, line.b)) <=
                   toll->radius * toll->radius;
        };
        // A wave that starts inside the circle has only its source behind it, and has not paid yet.
        if (covers(gate) && (behind.a == behind.b || !covers(behind)))
            total += toll->cost;
    }
    return total;
}

/// Adds the label to its gate's list and drops the labels that it dominates. Returns false if it is itself dominated.
bool Wavefront::admit(Label& label, Edge exit) {
    // Within one terrain, a wave that meets a cheaper one head on can stop, so both directions share a list.
    const bool isBorder = weightOf(triangleOf(label.entry)) != label.wave.weight;
    const double slack =
        rules_.exact && isUniform() ? mesh_->tolerance : (rules_.exact ? minGain / 4 : minGain) * scale_;
    std::uint32_t& first = gates_.at(isBorder ? exit : std::min(exit, label.entry), none);
    for (std::uint32_t* link = &first; *link != none;) {
        Label& other = labels_[*link];
        if (dominates(other, label, slack))
            return false;
        if (dominates(label, other, 0)) {
            other.dropped = true;
            *link = other.rival;
        } else {
            link = &other.rival;
        }
    }
    label.rival = first;
    first = static_cast<std::uint32_t>(labels_.size());
    return true;
}

bool Wavefront::dominates(const Label& a, const Label& b, double slack) const {
    const bool isAlongside = a.entry == b.entry;
    if ((isAlongside ? a.left : a.right) > b.left + slack || (isAlongside ? a.right : a.left) > b.right + slack)
        return false;
    if (rules_.careful) {
        const Segment ours{tree_[a.wave.funnel.left].at, tree_[a.wave.funnel.right].at};
        const Vec2 theirs = lerp(tree_[b.wave.funnel.left].at, tree_[b.wave.funnel.right].at, 0.5);
        if (distance(ours, theirs) > 16 * mesh_->tolerance)
            return false;
    }
    // Paths from one source cannot cross, so the gate's ends decide. Another source may be better in the middle only.
    if (a.source == b.source)
        return true;
    if (rules_.exact && isUniform())
        return false;
    double length = 0;
    const Vec2 best = cheapestPointOf(b, length);
    return a.wave.base + a.wave.weight * tree_.distanceTo(a.wave.funnel, best) <=
           b.wave.base + b.wave.weight * length + slack;
}

/// Returns the point of the label's gate that is cheapest to reach, and sets `length` to the distance there.
Vec2 Wavefront::cheapestPointOf(const Label& label, double& length) const {
    const Funnel& funnel = label.wave.funnel;
    const Segment gate{tree_[funnel.left].at, tree_[funnel.right].at};
    const FunnelTree::Bend& bend = tree_[lastBendHeading(tree_, funnel, -perpendicular(gate.b - gate.a))];
    const Vec2 point = nearestPoint(gate, bend.at);
    length = bend.distance + distance(bend.at, point);
    return point;
}

double Wavefront::keyOf(const Label& label, Edge exit) {
    const Wave& wave = label.wave;
    double length = 0;
    cheapestPointOf(label, length);
    const double least = wave.base + wave.weight * length;
    double bound = heuristic_.landmarks ? boundByLandmarks(label, exit) : -infinity;
    // The cost per length splits in two: the heuristic's rate is paid all the way to a subgoal, and the rest only as
    // far as the gate.
    double viaSubgoal = least + heuristic_.ceiling;
    for (const Heuristic::Subgoal& subgoal : heuristic_.subgoals)
        if (least + subgoal.rest < viaSubgoal && viaSubgoal > bound)
            viaSubgoal =
                std::min(viaSubgoal, least + subgoal.rest +
                                         heuristic_.rate * (tree_.distanceThrough(wave.funnel, subgoal.at) - length));
    bound = std::max(bound, viaSubgoal);
    return bound + extraHeuristicWeightOf(rules_) * (bound - least);
}

/// Treats the landmarks' bound as linear along the gate, which makes it the bound of a flat front.
double Wavefront::boundByLandmarks(const Label& label, Edge exit) {
    const Wave& wave = label.wave;
    const Segment gate = mesh_->segment(exit);
    const double width = distance(gate.a, gate.b);
    if (width > widestEvenGate * heuristic_.landmarks->spacing())
        return boundAlongWideGate(wave, gate);
    const auto boundAt = [&](VertexId vertex) {
        if (!landmarkBounds_.has(vertex))
            landmarkBounds_.set(vertex, heuristic_.byLandmarks(mesh_->vertices[vertex]));
        return landmarkBounds_.get(vertex, 0);
    };
    double left = boundAt(mesh_->tail(exit));
    double right = boundAt(mesh_->head(exit));
    const double steepest = 0.9999 * wave.weight * width;
    if (left < 0 || right < 0) {
        const double middle = heuristic_.byLandmarks(gate.at(0.5));
        if (middle < 0)
            return -infinity;
        left = left >= 0 ? left : right >= 0 ? 2 * middle - right : middle;
        right = right >= 0 ? right : 2 * middle - left;
    }
    left = std::min(left, right + steepest);
    right = std::min(right, left + steepest);
    const Vec2 heading = headingAcross((gate.b - gate.a) / width, (left - right) / (wave.weight * width));
    const FunnelTree::Bend& bend = tree_[lastBendHeading(tree_, wave.funnel, heading)];
    return wave.base + wave.weight * (bend.distance + dot(heading, gate.a - bend.at)) + left;
}

/// Along a wide gate the bound can dip far below its value at the ends, so this searches for the minimum by sampling.
double Wavefront::boundAlongWideGate(const Wave& wave, const Segment& gate) const {
    const auto boundAt = [&](double fraction) {
        const Vec2 point = gate.at(fraction);
        return wave.weight * tree_.distanceTo(wave.funnel, point) + heuristic_.byLandmarks(point);
    };
    double best = 0;
    double least = boundAt(0);
    const auto offer = [&](double fraction) {
        if (const double bound = fraction < 0 || fraction > 1 ? infinity : boundAt(fraction); bound < least) {
            least = bound;
            best = fraction;
        }
    };
    offer(0.5);
    offer(1);
    const double finest = heuristic_.landmarks->spacing() / distance(gate.a, gate.b);
    for (double step = 0.25; step > finest / 2; step /= 2) {
        const double centre = best;
        offer(centre - step);
        offer(centre + step);
    }
    return wave.base + least;
}

std::span<const Wavefront::Target> Wavefront::targetsIn(TriangleId triangle) {
    if (!targetRanges_.has(triangle)) {
        const auto first = static_cast<std::uint32_t>(targets_.size());
        const std::array<Vec2, 3> corners = mesh_->cornersOf(triangle);
        const double reach = 1.5 * context_->radius() + 1e-6;
        context_->layout().forEachEndpointIn(surface_, Box::around(corners).grown(reach), [&](EndpointId endpoint) {
            // Where the mesh overlaps itself, more than one triangle contains the point.
            if (const MeshPoint meshPoint = context_->standAt(endpoint);
                meshPoint && holds(corners, meshPoint.at, 1000 * mesh_->tolerance) &&
                onMesh(meshPoint).triangle == triangle)
                targets_.push_back({meshPoint.at, endpoint});
        });
        targetRanges_.set(triangle, {first, static_cast<std::uint32_t>(targets_.size()) - first});
    }
    const auto [first, count] = targetRanges_.get(triangle, {});
    return std::span(targets_).subspan(first, count);
}

std::uint32_t Wavefront::trace(const Arrival& arrival, Vec2 end, std::vector<Waypoint>& waypoints) const {
    waypoints.assign(1, {end});
    const auto stepBack = [&](Vec2 to, double weight) {
        if (distance(waypoints.back().at, to) <= 100 * mesh_->tolerance)
            return;
        waypoints.back().weight = weight;
        waypoints.push_back({to});
    };
    std::uint32_t bend = arrival.bend;
    for (const Source* source = &sources_[arrival.source];; source = &sources_[source->previous]) {
        for (; tree_[bend].parent != bend; bend = tree_[bend].parent)
            stepBack(tree_[bend].at, source->weight);
        const auto& [opening, image, base, slidesFrom] = source->window;
        const Vec2 ray = waypoints.back().at - image;
        const double across = cross(ray, opening.b - opening.a);
        const bool isAslant = across * across > 1e-18 * squaredLength(ray) * squaredDistance(opening.a, opening.b);
        const double fraction = isAslant ? cross(ray, image - opening.a) / across : nearestFraction(opening, image);
        stepBack(fraction >= 1 ? opening.b : opening.at(std::max(fraction, 0.0)), source->weight);
        if (source->previous == none) {
            if (waypoints.size() == 1)
                waypoints.push_back({});
            waypoints.back().at = image;
            std::ranges::reverse(waypoints);
            return source->origin;
        }
        if (slidesFrom)
            stepBack(*slidesFrom, source->weight);
        bend = tree_.lastBendToward(source->before, waypoints.back().at);
    }
}

} // namespace waywright::detail
