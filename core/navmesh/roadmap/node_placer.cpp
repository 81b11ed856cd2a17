#include "roadmap/node_placer.h"

#include <waywright/base/sort.h>
#include <waywright/navmesh/clearance.h>
#include <waywright/navmesh/welded_mesh.h>

namespace waywright::detail {
namespace {

/// A border has nodes where the disc has this share of its radius, so that a passage that fits exactly gets some.
constexpr double borderClearanceShare = 0.95;
/// A node at the end of a border makes any other within this share of the spacing needless.
constexpr double shortestPiece = 0.25;

class NodePlacer {
public:
    NodePlacer(const BakedSurface& baked, const AreaCosts& areaCosts, Roadmap& roadmap)
        : baked_(baked), walls_(*baked.mesh), field_(baked, areaCosts), terrain_(field_.mesh()), roadmap_(roadmap),
          sight_(roadmap.sight) {}

    /// Copies the walkable triangles.
    void copyMesh(SurfaceIndex world) {
        copyOf_.assign(terrain_.triangles.size(), none);
        for (TriangleId triangle = 0; triangle < terrain_.triangles.size(); ++triangle)
            if (terrain_.isGround(triangle)) {
                copyOf_[triangle] = static_cast<TriangleId>(originals_.size());
                originals_.push_back(triangle);
            }
        // Each fan of triangles gets its own vertex, since one on a seam is also on the wall behind the seam.
        std::vector<VertexId> tailOf(4 * std::size_t{terrain_.triangles.size()}, none);
        std::vector<Vec2> vertices;
        std::vector<Triangle> triangles(originals_.size());
        sight_.faces.resize(originals_.size());
        const double squaredWidth = walls_.squaredWidthFor(roadmap_.radius);
        for (const TriangleId original : originals_) {
            Triangle& triangle = triangles[copyOf_[original]];
            triangle.areaType = field_.areaTypeOf(original);
            sight_.faces[copyOf_[original]].surface =
                static_cast<std::uint16_t>(baked_.weldedMesh ? baked_.weldedMesh->originOf(original).surface : world);
            for (const Edge edge : edgesOf(original)) {
                if (tailOf[edge] == none) {
                    markFan(edge, static_cast<VertexId>(vertices.size()), tailOf);
                    vertices.push_back(terrain_.vertices[terrain_.tail(edge)]);
                }
                triangle.corners[sideOf(edge)] = tailOf[edge];
                if (terrain_.isOpen(edge) && !isTooNarrow(terrain_, edge, squaredWidth)) {
                    triangle.twins[sideOf(edge)] = edgeAt(copyOf_[terrain_.across(edge)], sideOf(terrain_.twin(edge)));
                    triangle.open |= bitOf(edge);
                }
            }
        }
        sight_.vertices.resize(vertices.size());
        sight_.mesh.vertices.assign(std::move(vertices));
        sight_.mesh.triangles.assign(std::move(triangles));
        sight_.mesh.tolerance = terrain_.tolerance;
    }

    /// Spreads nodes round each corner that juts, at most 45 degrees apart.
    void listCorners() {
        for (TriangleId triangle = 0; triangle < walls_.triangles.size(); ++triangle)
            for (const Edge wall : edgesOf(triangle))
                if (walls_.isGround(triangle) && !walls_.isOpen(wall))
                    listCornerAfter(wall);
    }

    void listEndpoints(const WorldLayout& layout) {
        for (const EndpointId endpoint : layout.surfaces[layout.world].endpoints) {
            const Location drawn = layout.endpoints[endpoint].drawn;
            MeshPoint place = meshPointOn(baked_, drawn, flood_, lineWalker_);
            // One that is drawn just inside a wall may still be used from beside it.
            for (const Vec2 offset : {Vec2{1, 0}, {0, 1}, {-1, 0}, {0, -1}})
                if (!place)
                    place = meshPointOn(baked_, {drawn.surface, drawn.at + offset * (0.75 * roadmap_.radius)}, flood_,
                                        lineWalker_);
            const MeshPoint clear = pushedClear(walls_, place, roadmap_.radius, lineWalker_);
            listInside(clear ? clear : place, {.endpoint = endpoint, .kind = RoadmapNode::Kind::Endpoint});
        }
    }

    /// Numbers the nodes triangle by triangle, so that neighbours lie together in memory.
    std::optional<std::vector<Roadmap::Link>> place(std::size_t maxNodes) {
        stableSortBy(inside_, &Inside::triangle);
        auto next = inside_.begin();
        for (TriangleId triangle = 0; triangle < originals_.size(); ++triangle) {
            for (const Edge edge : edgesOf(triangle))
                if (sight_.isBorder(edge) && edge < sight_.mesh.twin(edge))
                    placeAlong(edge);
            sight_.faces[triangle].inside.first = nodeCount();
            for (; next != inside_.end() && next->triangle == triangle; ++next)
                add(next->node, triangle);
            sight_.faces[triangle].inside.end = nodeCount();
            if (nodeCount() > maxNodes)
                return std::nullopt;
        }
        sight_.finish();
        return std::move(links_);
    }

private:
    struct Inside {
        TriangleId triangle;
        RoadmapNode node;
    };

    NodeId nodeCount() const { return static_cast<NodeId>(roadmap_.nodes.size()); }

    void markFan(Edge first, VertexId vertex, std::vector<VertexId>& tailOf) const {
        for (Edge spoke = first; tailOf[spoke] == none;) {
            tailOf[spoke] = vertex;
            spoke = terrain_.isOpen(spoke) ? nextEdge(terrain_.twin(spoke)) : spoke;
        }
        for (Edge spoke = first;
             terrain_.isOpen(previousEdge(spoke)) && (spoke = terrain_.twin(previousEdge(spoke))) != first;)
            tailOf[spoke] = vertex;
    }

    NodeId add(RoadmapNode node, TriangleId triangle) {
        node.surface = sight_.faces[triangle].surface;
        roadmap_.nodes.push_back(node);
        return nodeCount() - 1;
    }

    void listInside(MeshPoint inWalls, RoadmapNode node) {
        node.at = inWalls.at;
        if (const MeshPoint place = inTerrainMesh(baked_, inWalls, lineWalker_))
            inside_.push_back({copyOf_[place.triangle], node});
    }

    void listCornerAfter(Edge wall) {
        const Segment line = walls_.segment(wall);
        const Vec2 first = perpendicular(normalized(line.b - line.a));
        Edge next = nextEdge(wall);
        bool juts = false;
        for (;; next = nextEdge(walls_.twin(next))) {
            juts = juts || dot(first, walls_.segment(next).b - line.b) < -walls_.tolerance;
            if (!walls_.isOpen(next))
                break;
        }
        const Vec2 last = perpendicular(normalized(walls_.segment(next).b - line.b));
        // At the free end of a wall of zero thickness, the next wall runs straight back.
        if (juts || (dot(first, last) < -0.999 && next != nextEdge(wall)))
            listRound(wall, first, last, cross(first, last) > 1e-9);
    }

    /// Halves the turn from one direction to the other until each part is small enough for one node.
    void listRound(Edge wall, Vec2 first, Vec2 last, bool isReflex) {
        const Vec2 middle =
            isReflex || dot(first, last) < 0 ? normalized(perpendicular(last - first)) : normalized(first + last);
        if (isReflex || dot(first, last) < 0.707) {
            listRound(wall, first, middle, false);
            listRound(wall, middle, last, false);
            return;
        }
        const Vec2 corner = walls_.segment(wall).b;
        const Vec2 at = corner + middle * roadmap_.radius;
        const MeshPoint place = lineWalker_.walk(walls_, {corner, triangleOf(wall)}, at);
        if (fits(walls_, place, cornerClearanceShare * roadmap_.radius))
            listInside(place, {.outward = {static_cast<float>(middle.x), static_cast<float>(middle.y)},
                               .kind = RoadmapNode::Kind::Corner});
    }

    /// Lists the parts of a border on which the disc fits, as distances along it.
    void listRoom(const Segment& border, TriangleId triangle) {
        const double radius = roadmap_.radius;
        const double width = distance(border.a, border.b);
        MeshPoint last = inWallMesh(baked_, {border.at(0.5), originals_[triangle]}, lineWalker_);
        const auto clearanceAt = [&](double along) {
            const MeshPoint here = lineWalker_.walk(walls_, last, border.at(along / width));
            last = here ? here : last;
            return here ? nearestWall(walls_, here, radius + width - along).distance : 0;
        };
        room_.clear();
        bool hadRoom = false;
        for (double along = 0, before = 0; last && before < width;) {
            const double clearance = clearanceAt(along);
            const bool hasRoom = clearance >= borderClearanceShare * radius;
            if (hasRoom && !hadRoom)
                room_.emplace_back(along, width);
            if (hadRoom && !hasRoom) {
                double beyond = along;
                for (int halvings = 0; halvings < 6; ++halvings)
                    (clearanceAt((before + beyond) / 2) >= radius ? before : beyond) = (before + beyond) / 2;
                room_.back().second = before;
            }
            hadRoom = hasRoom;
            before = along;
            // The clearance changes no faster than the distance, so no place with room is passed over.
            const double least = std::max((hasRoom ? 0.5 : 0.04) * radius, 1e-3 * roadmap_.spacing);
            along = std::min(along + std::max(std::abs(clearance - radius), least), width);
        }
    }

    /// Puts nodes where the border meets the lines of a square grid, so that those of parallel borders face each other.
    void placeAlong(Edge edge) {
        const TriMesh& mesh = sight_.mesh;
        const Segment border = mesh.segment(edge);
        const double width = distance(border.a, border.b);
        const TriangleId triangle = triangleOf(edge);
        listRoom(border, triangle);
        if (room_.empty())
            return;
        const auto nodeOn = [&](VertexId vertex) {
            NodeId& node = sight_.vertices[vertex].node;
            return node = node == none ? add({mesh.vertices[vertex]}, triangle) : node;
        };
        const NodeId tail = room_.front().first == 0 ? nodeOn(mesh.tail(edge)) : none;
        const NodeId head = room_.back().second == width ? nodeOn(mesh.head(edge)) : none;
        const bool isFirstCheaper =
            field_.weightOf(originals_[triangle]) < field_.weightOf(originals_[mesh.across(edge)]);
        const AreaType areaType = mesh.triangles[isFirstCheaper ? triangle : mesh.across(edge)].areaType;

        const Vec2 heading = (border.b - border.a) / width;
        const bool isLevel = 1.03 * std::abs(heading.x) >= std::abs(heading.y);
        const double slope = isLevel ? heading.x : heading.y;
        const double pitch = roadmap_.spacing / std::abs(slope);
        const double phase = -(isLevel ? border.a.x : border.a.y) / slope;
        const double margin = shortestPiece * roadmap_.spacing;
        const NodeId first = nodeCount();
        for (const auto& [start, end] : room_) {
            NodeId previous = none;
            const auto goTo = [&](double along) {
                const NodeId node = along == 0       ? tail
                                    : along == width ? head
                                                     : add({border.a + heading * along}, triangle);
                if (previous != none)
                    links_.push_back({previous, node, areaType, true, 0});
                previous = node;
            };
            goTo(start);
            places_.clear();
            for (double line = std::ceil((start + margin - phase) / pitch); phase + line * pitch < end - margin; ++line)
                places_.push_back(phase + line * pitch);
            // A path may cross a thin strip to get to a corner on its other side.
            for (const Edge side : {edge, mesh.twin(edge)}) {
                const Vec2 apex = mesh.vertices[mesh.apex(side)] - border.a;
                const double foot = dot(apex, heading);
                const auto isBeside = [&](double place) { return std::abs(place - foot) < margin / 8; };
                if (std::abs(cross(apex, heading)) < 2 * margin && foot > start + margin / 8 &&
                    foot < end - margin / 8 && std::ranges::none_of(places_, isBeside))
                    places_.insert(std::ranges::upper_bound(places_, foot), foot);
            }
            std::ranges::for_each(places_, goTo);
            if (end > start)
                goTo(end);
        }
        for (const Edge side : {edge, mesh.twin(edge)})
            sight_.faces[triangleOf(side)].onSides[sideOf(side)] = {first, nodeCount()};
    }

    const BakedSurface& baked_;
    const NavMesh& walls_;
    CostField field_;
    const TriMesh& terrain_;
    Roadmap& roadmap_;
    SightMesh& sight_;
    std::vector<TriangleId> copyOf_; ///< The sight mesh's triangle for each of the terrain mesh.
    std::vector<TriangleId> originals_;
    std::vector<Inside> inside_;
    std::vector<std::pair<double, double>> room_;
    std::vector<double> places_;
    std::vector<Roadmap::Link> links_;
    FloodFill flood_;
    LineWalker lineWalker_;
};

} // namespace

std::optional<std::vector<Roadmap::Link>> placeNodes(const BakedSurface& baked, const AreaCosts& areaCosts,
                                                     const WorldLayout& layout, std::size_t maxNodes,
                                                     Roadmap& roadmap) {
    NodePlacer placer(baked, areaCosts, roadmap);
    placer.copyMesh(layout.world);
    roadmap.sight.markBorders(roadmap.costs.data());
    placer.listCorners();
    placer.listEndpoints(layout);
    return placer.place(maxNodes);
}

} // namespace waywright::detail
