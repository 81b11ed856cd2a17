#include <waywright/navmesh/tra_abstraction.h>

#include <numeric>

namespace waywright::detail {
namespace {

constexpr std::uint8_t onBoth = 3;

} // namespace

void TraAbstraction::adopt(const NavMesh& mesh) {
    freeCorridors_ = freeJunctions_ = {};
    freeCornerRuns_.clear();
    for (std::uint32_t corridor = 0; corridor < mesh.corridors.size(); ++corridor)
        if (!mesh.corridors[corridor].isUsed())
            freeCorridors_.add(corridor);
    for (std::uint32_t junction = 0; junction < mesh.junctions.size(); ++junction)
        if (mesh.junctions[junction][0] == none)
            freeJunctions_.add(junction);
}

void TraAbstraction::repair(NavMesh& mesh, const MeshPatch& patch) {
    mesh_ = &mesh;
    isReopened_.reset(mesh.triangles.size());
    reopened_.clear();
    for (const Triangle& triangle : patch.removed)
        release(triangle);
    for (const TriangleId triangle : patch.added)
        if (mesh.isGround(triangle))
            reopen(triangle);
    // A dead end beside the change may now be part of a cycle, all the way up to its root.
    for (std::size_t index = 0, fresh = reopened_.size(); index < fresh; ++index)
        for (Edge edge : edgesOf(reopened_[index]))
            while (edge != none && mesh.isOpen(edge) && !isReopened_.has(mesh.across(edge))) {
                const TriangleId next = mesh.across(edge);
                edge = mesh.triangles[next].level == 1 ? mesh.firstLink(next) : none;
                reopen(next);
            }
    peel();

    for (const TriangleId id : reopened_)
        if (mesh.triangles[id].links == 7) {
            Triangle& triangle = mesh.triangles.edit(id);
            triangle.level = 3;
            triangle.node = freeJunctions_.take(mesh.junctions);
            mesh.junctions.edit(triangle.node) = {none, none, none};
        }
    for (const TriangleId triangle : reopened_)
        traceFrom(triangle);
}

void TraAbstraction::release(const Triangle& triangle) {
    if (triangle.level == 2) {
        releaseCorridor(triangle.node);
    } else if (triangle.level == 3) {
        for (const DirectedCorridor directed : mesh_->junctions[triangle.node])
            releaseCorridor(directed / 2);
        mesh_->junctions.edit(triangle.node) = {none, none, none};
        freeJunctions_.add(triangle.node);
    }
}

void TraAbstraction::releaseCorridor(std::uint32_t corridor) {
    if (!mesh_->corridors[corridor].isUsed())
        return;
    const Corridor old = std::exchange(mesh_->corridors.edit(corridor), {});
    for (const CornerRun& run : old.runs)
        if (run.count > 0)
            freeCornerRuns_[run.capacity()].push_back(run.first);
    freeCorridors_.add(corridor);
}

/// Resets a triangle to level 2 with no corridor, until peel() decides its level.
void TraAbstraction::reopen(TriangleId triangle) {
    if (!isReopened_.add(triangle))
        return;
    Triangle& edited = mesh_->triangles.edit(triangle);
    release(edited);
    edited.level = 2;
    edited.node = none;
    reopened_.push_back(triangle);
}

/// Finds the dead ends (level 1) by removing leaves until none is left. It works breadth first, so that an isolated
/// tree is rooted near its middle.
void TraAbstraction::peel() {
    std::vector<TriangleId> leaves;
    for (const TriangleId triangle : reopened_) {
        unsigned links = 0;
        for (const Edge edge : edgesOf(triangle))
            if (mesh_->isOpen(edge) && mesh_->triangles[mesh_->across(edge)].level > 1)
                links |= bitOf(edge);
        mesh_->triangles.edit(triangle).links = static_cast<std::uint8_t>(links);
        if (std::popcount(links) <= 1)
            leaves.push_back(triangle);
    }
    for (std::size_t done = 0; done < leaves.size(); ++done) {
        Triangle& leaf = mesh_->triangles.edit(leaves[done]);
        leaf.level = leaf.open == 0 ? 0 : 1;
        if (leaf.links == 0)
            continue;
        const Edge stem = mesh_->twin(mesh_->firstLink(leaves[done]));
        reopen(triangleOf(stem));
        Triangle& parent = mesh_->triangles.edit(triangleOf(stem));
        parent.links &= ~bitOf(stem);
        if (std::popcount(parent.links) == 1)
            leaves.push_back(triangleOf(stem));
    }
}

void TraAbstraction::traceFrom(TriangleId triangle) {
    const Triangle& from = mesh_->triangles[triangle];
    if (from.level == 3) {
        for (const Edge edge : edgesOf(triangle))
            if (mesh_->junctions[from.node][sideOf(edge)] == none)
                trace(edge);
    } else if (from.level == 2 && from.node == none) {
        Edge entry = mesh_->twin(mesh_->firstLink(triangle));
        while (triangleOf(entry) != triangle && mesh_->triangles[triangleOf(entry)].level == 2)
            entry = mesh_->twin(mesh_->onward(entry));
        trace(entry);
    }
}

/// Builds the corridor that starts at `first`, which is a side of a junction or any linked side of a ring.
void TraAbstraction::trace(Edge first) {
    const std::uint32_t id = freeCorridors_.take(mesh_->corridors);
    Corridor corridor{.ends = {first, none}, .squaredChoke = infinity};
    corners_ = {WallCorner::make(mesh_->tail(first), false), WallCorner::make(mesh_->head(first), true)};
    for (Edge exit = first;;) {
        if (const double width = mesh_->squaredWidth(exit); width < corridor.squaredChoke) {
            corridor.squaredChoke = width;
            corridor.chokeEdge = exit;
        }
        const Edge entry = mesh_->twin(exit);
        if (mesh_->triangles[triangleOf(entry)].level == 3) {
            corridor.ends[1] = entry;
            break;
        }
        mesh_->triangles.edit(triangleOf(entry)).node = id;
        exit = mesh_->onward(entry);
        if (exit == first)
            break;
        corners_.push_back(WallCorner::make(mesh_->apex(entry), exit == nextEdge(entry)));
    }
    if (!corridor.isRing()) {
        for (const std::uint32_t end : {0U, 1U})
            mesh_->junctions.edit(mesh_->triangles[triangleOf(corridor.ends[end])].node)[sideOf(corridor.ends[end])] =
                2 * id + end;
        if (corners_.size() > 2)
            storeWallCorners(corridor);
    }
    mesh_->corridors.edit(id) = corridor;
}

/// Runs the funnel algorithm through the corridor twice, once between its left ends and once between its right ends.
/// Any shortest path through the corridor lies between those two, so it bends only at their corners.
void TraAbstraction::storeWallCorners(Corridor& corridor) {
    const auto count = static_cast<std::uint32_t>(corners_.size());
    const auto pointOf = [&](std::uint32_t corner) { return mesh_->vertices[corners_[corner].vertex()]; };
    onStrings_.assign(count, 0);
    for (const std::uint32_t sideIndex : {0U, 1U}) {
        Funnel funnel = tree_.begin(pointOf(sideIndex), sideIndex, mesh_->tolerance);
        for (std::uint32_t corner = 0; corner < count; ++corner)
            tree_.advance(funnel, corners_[corner].onRight(), pointOf(corner), corner);
        onStrings_[sideIndex] |= 1U << sideIndex;
        for (std::uint32_t bend = sideIndex == 0 ? funnel.left : funnel.right; bend != 0; bend = tree_[bend].parent)
            onStrings_[tree_[bend].tag] |= 1U << sideIndex;
    }
    // Where one path bends at a corner on the opposite side, the other path touches that corner too, even if it runs
    // straight past.
    for (std::uint32_t corner = 0; corner < count; ++corner)
        if (onStrings_[corner] & (corners_[corner].onRight() ? 1U : 2U))
            onStrings_[corner] = onBoth;

    order_.resize(count);
    std::iota(order_.begin(), order_.end(), 0);
    corridor.runs[0] = storeRun(false);
    // In the reverse direction, a corner is met where the next corner on its side replaced it.
    std::array<std::uint32_t, 2> tips{0, 1};
    for (std::uint32_t corner = 2; corner < count; ++corner)
        order_[count + 1 - corner] = std::exchange(tips[corners_[corner].onRight()], corner);
    std::ranges::copy(tips, order_.begin());
    corridor.runs[1] = storeRun(true);

    const CornerRun& run = corridor.runs[0];
    double shared = 0;
    for (std::uint32_t index = run.first + run.leading + 1; index < run.first + run.leading + run.shared; ++index)
        shared += distance(mesh_->vertices[mesh_->wallCorners[index - 1].vertex()],
                           mesh_->vertices[mesh_->wallCorners[index].vertex()]);
    const double apart = squaredDistance(mesh_->segment(corridor.ends[0]), mesh_->segment(corridor.ends[1]));
    corridor.length = std::nextafter(static_cast<float>(std::max(shared, std::sqrt(apart))), 0.0F);
}

/// Stores those corners of `order_` that lie on either path.
CornerRun TraAbstraction::storeRun(bool backward) {
    const auto isShared = [&](std::uint32_t corner) { return onStrings_[corner] == onBoth; };
    auto sharedToCome = std::ranges::count_if(order_, isShared);
    CornerRun run;
    for (std::size_t index = 0; index < order_.size(); ++index) {
        const std::uint32_t corner = order_[index];
        const bool isAmongShared = isShared(corner) || (run.shared > 0 && sharedToCome > 0);
        // The funnel already holds the first edge's corners. Between shared corners, the two paths differ only in the
        // corners that they graze.
        if (index < 2 ? !isShared(corner) : (onStrings_[corner] & (isAmongShared ? 1U : 3U)) == 0)
            continue;
        sharedToCome -= isShared(corner) ? 1 : 0;
        run.shared += isAmongShared ? 1 : 0;
        run.leading += run.shared == 0 ? 1 : 0;
        order_[run.count++] = corner;
    }
    std::vector<std::uint32_t>& unused = freeCornerRuns_[run.capacity()];
    run.first = unused.empty() ? mesh_->wallCorners.grow(run.capacity()) : unused.back();
    if (!unused.empty())
        unused.pop_back();
    for (std::uint32_t index = 0; index < run.count; ++index) {
        const WallCorner corner = corners_[order_[index]];
        mesh_->wallCorners.edit(run.first + index) = WallCorner::make(corner.vertex(), corner.onRight() != backward);
    }
    return run;
}

} // namespace waywright::detail
