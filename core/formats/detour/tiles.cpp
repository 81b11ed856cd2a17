#include "detour/tiles.h"

#include <cstring>
#include <numeric>

namespace waywright::exports {
namespace {

/// Detour's side code for the direction from one grid position to a neighbouring one.
unsigned char sideToward(Cell from, Cell to) {
    constexpr std::array<std::array<unsigned char, 3>, 3> sides{{{5, 6, 7}, {4, 0xff, 0}, {3, 2, 1}}};
    return sides[std::clamp(to.y - from.y, -1, 1) + 1][std::clamp(to.x - from.x, -1, 1) + 1];
}

/// Builds the bounding volume tree by median split, in Detour's depth-first order.
void addTree(std::span<dtBVNode> leaves, std::vector<dtBVNode>& tree) {
    const std::size_t own = tree.size();
    tree.push_back(leaves.front());
    if (leaves.size() == 1)
        return;
    dtBVNode node = leaves.front();
    for (const dtBVNode& leaf : leaves)
        for (int axis = 0; axis < 3; ++axis) {
            node.bmin[axis] = std::min(node.bmin[axis], leaf.bmin[axis]);
            node.bmax[axis] = std::max(node.bmax[axis], leaf.bmax[axis]);
        }
    const int longest =
        std::ranges::max(std::array{0, 1, 2}, {}, [&](int axis) { return node.bmax[axis] - node.bmin[axis]; });
    const std::size_t half = leaves.size() / 2;
    std::ranges::nth_element(leaves, leaves.begin() + static_cast<std::ptrdiff_t>(half), {}, [&](const dtBVNode& leaf) {
        return (leaf.bmin[longest] + leaf.bmax[longest]) * std::int64_t{0x10000} + leaf.i;
    });
    addTree(leaves.first(half), tree);
    addTree(leaves.subspan(half), tree);
    node.i = -static_cast<int>(tree.size() - own);
    tree[own] = node;
}

/// Writes a tile's data directly, since dtCreateNavMeshData() rounds vertices to voxels and drops links by their
/// height.
class TileWriter {
public:
    TileWriter(const Job& job, const ErodedMesh& navmesh, const TileSet& set, const TileSet::Tile& tile)
        : job_(job), navmesh_(navmesh), mesh_(navmesh.mesh), set_(set), tile_(tile) {}

    std::string write() {
        numbers_.reset(mesh_.vertices.size());
        for (const PolyId poly : tile_.polys) {
            addPoly(poly);
            addDetail(poly);
        }
        for (const std::uint32_t link : tile_.links)
            addLink(navmesh_.links[link]);
        const dtMeshHeader header = headerOf();
        const std::vector<dtBVNode> tree = treeIn(header);
        std::string bytes;
        const auto append = [&](const auto& list) {
            if (!list.empty())
                bytes.append(reinterpret_cast<const char*>(list.data()), std::span(list).size_bytes());
        };
        append(std::array{header});
        append(vertices_);
        append(polys_);
        bytes.append(header.maxLinkCount * sizeof(dtLink), '\0');
        append(details_);
        append(detailPoints_);
        append(detailTriangles_);
        append(tree);
        append(connections_);
        return bytes;
    }

private:
    using Bounds = std::array<Point, 2>;

    static void extend(Bounds& bounds, const Point& point) {
        for (int axis = 0; axis < 3; ++axis) {
            bounds[0][axis] = std::min(bounds[0][axis], point[axis]);
            bounds[1][axis] = std::max(bounds[1][axis], point[axis]);
        }
    }

    /// Detour's winding is the opposite of ours, so the corners are reversed.
    void addPoly(PolyId poly) {
        const std::size_t count = mesh_.polys[poly].count;
        dtPoly& out = polys_.emplace_back();
        assert(count <= std::size_t{DT_VERTS_PER_POLYGON});
        out.vertCount = static_cast<unsigned char>(count);
        out.flags = groundFlag;
        out.setArea(areaOf(mesh_.polys[poly].label.terrain));
        out.setType(DT_POLYTYPE_GROUND);
        for (std::size_t index = 0; index < count; ++index) {
            const VertexId corner = mesh_.cornersOf(poly)[count - 1 - index];
            if (!numbers_.has(corner)) {
                numbers_.set(corner, static_cast<unsigned short>(vertices_.size()));
                vertices_.push_back(job_.transform.pointOf(mesh_.vertices[corner]));
            }
            out.verts[index] = numbers_.get(corner, 0);
            const PolyId other = mesh_.neighboursOf(poly)[(2 * count - 2 - index) % count];
            if (!mesh_.isExported(other))
                continue;
            const int tile = mesh_.polys[other].label.tile;
            out.neis[index] = tile == tile_.number ? set_.slots[other] + 1
                                                   : DT_EXT_LINK | sideToward(set_.tiling.placeOf(tile_.number),
                                                                              set_.tiling.placeOf(tile));
            // An edge on the tile's border may need up to four dtLinks.
            linkCount_ += tile == tile_.number ? 1 : 4;
        }
    }

    void addDetail(PolyId poly) {
        const std::size_t count = mesh_.polys[poly].count;
        detail_.build(navmesh_, poly);
        assert(detail_.triangles.size() <= 0xff);
        // The struct's padding is written to the file too, so it has to be zero.
        dtPolyDetail& out = details_.emplace_back();
        std::memset(&out, 0, sizeof out);
        out.vertBase = static_cast<unsigned>(detailPoints_.size());
        out.triBase = static_cast<unsigned>(detailTriangles_.size());
        out.vertCount = static_cast<unsigned char>(detail_.points.size() - count);
        out.triCount = static_cast<unsigned char>(detail_.triangles.size());
        const Point first = job_.transform.pointOf(detail_.points.front());
        Bounds& bounds = bounds_.emplace_back(Bounds{first, first});
        for (std::size_t index = 1; index < detail_.points.size(); ++index) {
            const Point point = job_.transform.pointOf(detail_.points[index]);
            extend(bounds, point);
            if (index >= count)
                detailPoints_.push_back(point);
        }
        const auto numberOf = [&](std::size_t point) {
            return static_cast<unsigned char>(point < count ? count - 1 - point : point);
        };
        for (const auto& [corners, isOuter] : detail_.triangles)
            detailTriangles_.push_back(
                {numberOf(corners[0]), numberOf(corners[2]), numberOf(corners[1]),
                 static_cast<unsigned char>((isOuter[2] ? 1 : 0) + (isOuter[1] ? 4 : 0) + (isOuter[0] ? 16 : 0))});
    }

    void addLink(const Link& link) {
        dtOffMeshConnection& connection = connections_.emplace_back();
        connection.poly = static_cast<unsigned short>(polys_.size());
        connection.rad =
            static_cast<float>(std::max(navmesh_.erosion.width / 2, 0.005 * job_.unit()) * job_.transform.minScale());
        connection.flags = link.oneWay ? 0 : DT_OFFMESH_CON_BIDIR;
        connection.side =
            sideToward(set_.gridPlaceOf(tile_.number), set_.gridPlaceOf(mesh_.polys[link.ends[1].poly].label.tile));
        connection.userId = link.portal;
        dtPoly& out = polys_.emplace_back();
        out.vertCount = 2;
        out.flags = link.enabled ? linkFlag : 0;
        out.setArea(areaOf(job_, link));
        out.setType(DT_POLYTYPE_OFFMESH_CONNECTION);
        for (const std::size_t end : {0, 1}) {
            out.verts[end] = static_cast<unsigned short>(vertices_.size());
            vertices_.push_back(job_.transform.pointOf(link.ends[end].at));
            std::ranges::copy(vertices_.back(), &connection.pos[3 * end]);
        }
    }

    dtMeshHeader headerOf() const {
        const Cell place = set_.tiling.placeOf(tile_.number);
        const Vec2 low = set_.tiling.cornerOf(place);
        const Vec2 high = set_.tiling.cornerOf({place.x + 1, place.y + 1});
        Bounds all{job_.transform.pointOf({low.x, low.y}), job_.transform.pointOf({high.x, high.y})};
        all[0][1] = all[1][1] = bounds_.front()[0][1];
        for (const Bounds& bounds : bounds_)
            for (const Point& point : bounds)
                extend(all, point);
        dtMeshHeader header{};
        header.magic = DT_NAVMESH_MAGIC;
        header.version = DT_NAVMESH_VERSION;
        header.x = place.x / set_.stack;
        header.y = place.y / set_.stack;
        header.layer = place.y % set_.stack * set_.stack + place.x % set_.stack;
        header.polyCount = static_cast<int>(polys_.size());
        header.vertCount = static_cast<int>(vertices_.size());
        // A connection needs three dtLinks where it starts and one where it ends, and on a tile border it may end
        // twice.
        header.maxLinkCount = linkCount_ + 6 * static_cast<int>(connections_.size()) + 4 * tile_.incomingLinks + 8;
        header.detailMeshCount = header.offMeshBase = static_cast<int>(details_.size());
        header.detailVertCount = static_cast<int>(detailPoints_.size());
        header.detailTriCount = static_cast<int>(detailTriangles_.size());
        header.bvNodeCount = 2 * header.detailMeshCount - 1;
        header.offMeshConCount = static_cast<int>(connections_.size());
        header.walkableHeight = static_cast<float>(2 * job_.map().world().cellSize * job_.transform.heightScale());
        header.walkableRadius = static_cast<float>(job_.type().radius * job_.transform.minScale());
        // Detour treats ground within this height as one level, so a larger value would confuse a low deck with it.
        header.walkableClimb = static_cast<float>(0.005 * job_.unit() * job_.transform.heightScale());
        std::ranges::copy(all[0], header.bmin);
        std::ranges::copy(all[1], header.bmax);
        header.bvQuantFactor = 60000 / std::max({all[1][0] - all[0][0], all[1][1] - all[0][1], all[1][2] - all[0][2]});
        return header;
    }

    std::vector<dtBVNode> treeIn(const dtMeshHeader& header) const {
        std::vector<dtBVNode> leaves(bounds_.size());
        for (std::size_t index = 0; index < leaves.size(); ++index) {
            leaves[index].i = static_cast<int>(index);
            for (int axis = 0; axis < 3; ++axis) {
                const auto quantum = [&](int end) {
                    return (bounds_[index][end][axis] - header.bmin[axis]) * header.bvQuantFactor;
                };
                leaves[index].bmin[axis] = static_cast<unsigned short>(quantum(0));
                leaves[index].bmax[axis] = static_cast<unsigned short>(quantum(1) + 1);
            }
        }
        std::vector<dtBVNode> tree;
        addTree(leaves, tree);
        return tree;
    }

    const Job& job_;
    const ErodedMesh& navmesh_;
    const PolyMesh& mesh_;
    const TileSet& set_;
    const TileSet::Tile& tile_;
    detail::StampedArray<unsigned short> numbers_; ///< Each mesh vertex's index in the tile.
    DetailMesh detail_;
    int linkCount_ = 0;
    std::vector<Bounds> bounds_;

    std::vector<Point> vertices_;
    std::vector<dtPoly> polys_;
    std::vector<dtPolyDetail> details_;
    std::vector<Point> detailPoints_;
    std::vector<std::array<unsigned char, 4>> detailTriangles_;
    std::vector<dtOffMeshConnection> connections_;
};

} // namespace

void DetailMesh::build(const ErodedMesh& navmesh, PolyId poly) {
    points.clear();
    triangles.clear();
    for (const VertexId corner : navmesh.mesh.cornersOf(poly))
        points.push_back(navmesh.mesh.vertices[corner]);
    if (navmesh.sampler.isFlat(navmesh.mesh.surfaceOf(poly))) {
        const auto last = static_cast<std::uint8_t>(points.size() - 1);
        for (std::uint8_t corner = 2; corner <= last; ++corner)
            triangles.push_back(
                {{0, static_cast<std::uint8_t>(corner - 1), corner}, {corner == 2, true, corner == last}});
        return;
    }

    HalfEdgeMesh mesh;
    std::vector<VertexId> corners;
    std::vector<double> heights;
    for (const Vec3& point : points) {
        corners.push_back(mesh.addPoint(point.xy()));
        heights.push_back(point.z);
    }
    triangulate(mesh, mesh.addFace(corners, navmesh.mesh.polys[poly].label));
    std::vector<HalfEdge> edges(mesh.size());
    std::iota(edges.begin(), edges.end(), 0);
    makeDelaunay(mesh, edges);
    // Detour counts a polygon's triangles in a byte, and each point adds two.
    refineHeights(mesh, heights, navmesh.sampler, {.rampCells = 0.05, .maxPoints = 128}, {});
    for (std::size_t point = points.size(); point < heights.size(); ++point)
        points.push_back({mesh.points[point].x, mesh.points[point].y, heights[point]});
    for (const HalfEdge face : mesh.faces()) {
        Triangle& triangle = triangles.emplace_back();
        std::size_t index = 0;
        mesh.forEachSideOf(face, [&](HalfEdge side) {
            triangle.corners[index] = static_cast<std::uint8_t>(mesh.tail(side));
            triangle.isOuter[index++] = mesh.twin(side) == none;
        });
    }
}

double DetailMesh::heightAt(Vec2 point) const {
    std::vector<std::array<Vec3, 3>> faces;
    faces.reserve(triangles.size());
    for (const Triangle& triangle : triangles)
        faces.push_back({points[triangle.corners[0]], points[triangle.corners[1]], points[triangle.corners[2]]});
    return heightIn(faces, point);
}

TileSet::TileSet(const ErodedMesh& navmesh, const Tiling& squares) : tiling(squares), slots(navmesh.mesh.size(), none) {
    const PolyMesh& mesh = navmesh.mesh;
    tiles.resize(tiling.count());
    for (PolyId poly = 0; poly < mesh.size(); ++poly)
        if (mesh.isExported(poly)) {
            Tile& tile = tiles[mesh.polys[poly].label.tile];
            tile.number = mesh.polys[poly].label.tile;
            slots[poly] = static_cast<std::uint32_t>(tile.polys.size());
            tile.polys.push_back(poly);
        }
    const auto tileOf = [&](const LinkEnd& end) { return mesh.polys[end.poly].label.tile; };
    for (std::uint32_t index = 0; index < navmesh.links.size(); ++index) {
        tiles[tileOf(navmesh.links[index].ends[0])].links.push_back(index);
        ++tiles[tileOf(navmesh.links[index].ends[1])].incomingLinks;
    }
    const auto isTooLong = [&](const Link& link) {
        const Cell from = gridPlaceOf(tileOf(link.ends[0]));
        const Cell to = gridPlaceOf(tileOf(link.ends[1]));
        return std::abs(from.x - to.x) > 1 || std::abs(from.y - to.y) > 1;
    };
    while (stack < maxStack && std::ranges::any_of(navmesh.links, isTooLong))
        ++stack;
    std::erase_if(tiles, [](const Tile& tile) { return tile.polys.empty(); });
}

bool TileSet::fits(const PolyMesh& mesh) const {
    detail::VisitedSet seen;
    return std::ranges::all_of(tiles, [&](const Tile& tile) {
        std::size_t vertices = 2 * tile.links.size();
        seen.reset(mesh.vertices.size());
        for (const PolyId poly : tile.polys)
            for (const VertexId corner : mesh.cornersOf(poly))
                vertices += seen.add(corner) ? 1 : 0;
        return tile.polys.size() + tile.links.size() < DT_EXT_LINK - 1U && vertices < 0xffff;
    });
}

std::string tileData(const Job& job, const ErodedMesh& navmesh, const TileSet& set, const TileSet::Tile& tile) {
    return TileWriter(job, navmesh, set, tile).write();
}

} // namespace waywright::exports
