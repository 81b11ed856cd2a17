#include "weighted/wavefront.h"

#include "query/tracer.h"

#include <waywright/navmesh/mesh_points.h>

namespace waywright::detail {
namespace {

/// The error allowed in a window, as a share of the route's cost.
constexpr double windowError = 0.004;
/// The careful passes allow this share of the usual errors.
constexpr double fineCoarseness = 0.2;

bool holds(const std::array<Vec2, 3>& corners, Vec2 point, double margin) {
    for (std::size_t side = 0; side < 3; ++side) {
        const Segment edge = edgeOf(corners, side);
        const double inward = orient(edge.a, edge.b, point);
        if (inward < 0 && inward * inward > margin * margin * squaredDistance(edge.a, edge.b))
            return false;
    }
    return true;
}

} // namespace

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
    coarseness_ = rules.exact || rules.erodes ? fineCoarseness : 1;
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

    radii_.reset(mesh_->vertices.size());
    tree_.begin(mesh_->tolerance);
    sources_.clear();
    labels_.clear();
    arrivals_.clear();
    open_.clear();
    targets_.clear();
    visits_.clear();
    gateHeads_.clear();
    heads_.reset(4 * static_cast<std::size_t>(mesh_->triangles.size()));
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
    std::uint32_t& first = firstTargetIn(at.triangle);
    targets_.push_back({at.at, id, none, std::exchange(first, static_cast<std::uint32_t>(targets_.size()))});
}

std::uint32_t& Wavefront::firstTargetIn(TriangleId triangle) {
    if (!heads_.has(edgeAt(triangle, 3))) {
        heads_.set(edgeAt(triangle, 3), none);
        if (rules_.withEndpoints)
            addEndpointsIn(triangle);
    }
    return heads_.at(edgeAt(triangle, 3), none);
}

void Wavefront::addEndpointsIn(TriangleId triangle) {
    const std::array<Vec2, 3> corners = mesh_->cornersOf(triangle);
    const double reach = 1.5 * context_->radius() + 1e-6;
    const WorldLayout& layout = context_->layout();
    layout.forEachEndpointIn(surface_, Box::around(corners).grown(reach), [&](EndpointId endpoint) {
        if (!holds(corners, layout.endpoints[endpoint].at, reach))
            return;
        // Beside a thin wall, or where the mesh overlaps itself, more than one triangle holds the point.
        if (const MeshPoint stand = context_->standAt(endpoint);
            stand && holds(corners, stand.at, 1000 * mesh_->tolerance) &&
            (!(mesh_->mayHaveThinWalls() || hasCells_) || onMesh(stand).triangle == triangle))
            addTarget({stand.at, triangle}, endpoint);
    });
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

bool Wavefront::spreadUpTo(double limit) {
    while (arrivals_.empty() && !open_.empty() && open_.top().key <= limit) {
        if (context_->meter.isSpent())
            return false;
        const std::uint32_t index = open_.pop().index;
        if (labels_[index].dropped)
            continue;
        const Label label = labels_[index];
        scale_ = label.scale;
        expand(label);
    }
    return true;
}

Tracer* Wavefront::tracerHere() const {
    Tracer* const tracer = context_->meter.tracer;
    if (tracer) [[unlikely]]
        tracer->enter(surface(), *mesh_, context_->radius());
    return tracer;
}

void Wavefront::expand(const Label& label) {
    ++context_->meter.steps;
    const std::uint32_t cell = cellOf(label.entry);
    if (const double beyond = weightOf(triangleUnder(cell)); beyond != label.wave.weight)
        refract(label, beyond);
    else
        spread(cell, label.entry, label.wave);
}

void Wavefront::refract(const Label& label, double beyond) {
    const WaveTree::Bend left = tree_[label.wave.funnel.left];
    const WaveTree::Bend right = tree_[label.wave.funnel.right];
    const double tolerance = coarseness_ * windowError * scale_ + mesh_->tolerance * label.wave.weight;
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
        if (hasCells_) {
            spreadOverCell(cellOf(entry), entry, wave);
            continue;
        }
        const Vec2 apex = mesh_->vertices[mesh_->apex(entry)];
        unsigned sides = ~bitOf(entry);
        if (window.hasLeftNeighbour && orient(window.image, window.opening.a, apex) < 0)
            sides &= ~bitOf(nextEdge(entry));
        if (window.hasRightNeighbour && orient(window.image, window.opening.b, apex) > 0)
            sides &= ~bitOf(previousEdge(entry));
        spreadOverTriangle(triangleOf(entry), sides, wave);
    }
}

void Wavefront::spread(std::uint32_t cell, std::uint32_t entry, const Wave& wave) {
    hasCells_ ? spreadOverCell(cell, entry, wave) : spreadOverTriangle(cell, entry == none ? 7U : ~bitOf(entry), wave);
}

void Wavefront::reachTargets(TriangleId triangle, std::uint32_t cell, const Wave& wave) {
    for (std::uint32_t index = firstTargetIn(triangle); index != none; index = targets_[index].next) {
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

/// `sides` has a bit for each side by which the wave may leave.
void Wavefront::spreadOverTriangle(TriangleId triangle, unsigned sides, const Wave& wave) {
    if (Tracer* tracer = tracerHere()) [[unlikely]]
        tracer->spread(mesh_->cornersOf(triangle), scale_);
    reachTargets(triangle, triangle, wave);
    for (unsigned exits = mesh_->triangles[triangle].open & sides; exits != 0; exits &= exits - 1)
        passEdge(edgeAt(triangle, std::countr_zero(exits)), wave);
}

void Wavefront::passEdge(Edge exit, Wave wave) {
    const Segment gate = mesh_->segment(exit);
    const Edge entry = mesh_->twin(exit);
    if (isTooNarrow(*mesh_, exit, squaredWidth_)) {
        if (Tracer* tracer = tracerHere()) [[unlikely]]
            tracer->tooNarrow(exit, "this gap");
        return;
    }
    const auto radiusAt = [&](Edge spoke) {
        const VertexId vertex = mesh_->tail(spoke);
        if (!radii_.has(vertex))
            radii_.set(vertex, arcRadius_ > 0 && startsAtWall(*mesh_, spoke) ? arcRadius_ : 0);
        return radii_.get(vertex, 0);
    };
    const std::uint32_t bendsBefore = tree_.size();
    if (tree_[wave.funnel.left].at != gate.a)
        tree_.advance<false>(wave.funnel, gate.a, radiusAt(nextEdge(entry)));
    if (tree_[wave.funnel.right].at != gate.b)
        tree_.advance<true>(wave.funnel, gate.b, radiusAt(nextEdge(exit)));
    const bool isBorder = weightOf(triangleOf(entry)) != wave.weight;
    const Span span = spanOf(wave);
    if (admit(wave, span, entry, isBorder, heads_.at(std::min(exit, entry), none)))
        queueLast(span);
    else
        tree_.truncate(bendsBefore);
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

} // namespace waywright::detail
