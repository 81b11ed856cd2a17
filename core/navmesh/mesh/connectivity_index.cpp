#include <waywright/base/sort.h>
#include <waywright/navmesh/connectivity_index.h>

#include <bit>
#include <numeric>

namespace waywright::detail {
namespace {

struct Opening {
    double squaredWidth;
    Edge edge;
    TriangleId beyond;
};

/// Radix-sorts on the top bits of the widths, which leaves only short runs for a comparison sort.
void sortWidestFirst(std::vector<Opening>& openings) {
    const auto isWider = [](const Opening& a, const Opening& b) { return a.squaredWidth > b.squaredWidth; };
    const auto keyOf = [](const Opening& opening) {
        return ~std::bit_cast<std::uint64_t>(opening.squaredWidth) >> 39U;
    };
    if (openings.size() < 256)
        return detail::sort(openings, isWider);
    std::vector<Opening> sorted(openings.size());
    for (unsigned shift = 0; shift < 24; shift += 8) {
        std::array<std::uint32_t, 256> starts{};
        for (const Opening& opening : openings)
            ++starts[keyOf(opening) >> shift & 255U];
        std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
        for (const Opening& opening : openings)
            sorted[starts[keyOf(opening) >> shift & 255U]++] = opening;
        openings.swap(sorted);
    }
    for (auto first = openings.begin(); first != openings.end();) {
        const auto last = std::find_if(first, openings.end(), [&](auto& next) { return keyOf(next) != keyOf(*first); });
        if (!std::is_sorted(first, last, isWider))
            detail::sort(std::span(first, last), isWider);
        first = last;
    }
}

} // namespace

ConnectivityIndex::ConnectivityIndex(const TriMesh& mesh) : narrowest_(mesh.tolerance * mesh.tolerance) {
    TriangleId count = mesh.triangles.size();
    while (count > 0 && !mesh.isGround(count - 1))
        --count;
    std::vector<Opening> openings;
    openings.reserve(count + count / 2);
    for (TriangleId triangle = 0; triangle < count; ++triangle)
        for (const Edge edge : edgesOf(triangle))
            if (mesh.isOpen(edge) && edge < mesh.twin(edge) && mesh.squaredWidth(edge) >= narrowest_)
                openings.push_back({mesh.squaredWidth(edge), edge, mesh.across(edge)});
    sortWidestFirst(openings);

    nodes_.resize(count);
    std::vector<std::uint8_t> ranks(count);
    for (const Opening& opening : openings) {
        TriangleId lesser = regionOf(triangleOf(opening.edge), narrowest_);
        TriangleId greater = regionOf(opening.beyond, narrowest_);
        if (lesser == greater)
            continue;
        if (ranks[lesser] > ranks[greater])
            std::swap(lesser, greater);
        else if (ranks[lesser] == ranks[greater])
            ++ranks[greater];
        nodes_[lesser] = {opening.squaredWidth, greater, opening.edge};
    }
    for (TriangleId triangle = 0; triangle < count; ++triangle)
        if (mesh.isGround(triangle) && nodes_[triangle].parent == none)
            nodes_[triangle].edge = groupCount_++;
}

ConnectivityIndex::Bottleneck ConnectivityIndex::between(TriangleId a, TriangleId b) const {
    Bottleneck narrowest;
    while (a != b) {
        if (nodes_[a].squaredWidth < nodes_[b].squaredWidth)
            std::swap(a, b);
        const Node& node = nodes_[a];
        if (node.parent == none)
            return {0, none};
        narrowest = {node.squaredWidth, node.edge};
        a = node.parent;
    }
    return narrowest;
}

} // namespace waywright::detail
