#pragma once

#include "weighted/keep_outs.h"

#include <waywright/navmesh/clearance.h>

namespace waywright::detail {

/// The ground on which a disc's centre can be, as convex cells that are cut from a mesh's triangles when a search first
/// comes near them. Each cell has one terrain, and lies wholly inside or outside each toll's zone.
class ConvexCells {
public:
    struct Corner {
        Vec2 at;
        /// The line of the side that starts here: 0 to 2 for a side of the triangle, and a pair for each cut.
        std::uint32_t line;
        bool isOnWall;
    };
    struct Cell {
        TriangleId triangle;
        std::uint32_t firstCorner;
        std::uint32_t endCorner;
        std::uint32_t zones = none; ///< The head of its list of toll zones.
        std::uint32_t firstGate = none;
    };
    /// A way out of a cell, with its tail on the left. Gates come in pairs, one for each direction.
    struct Gate {
        Vec2 tail;
        std::uint32_t cell;
        std::uint32_t next; ///< The cell's next gate.
        bool isOnWall;      ///< Whether the tail is.
    };

    /// `mesh` is one of the surface's two meshes. Without `erodes`, the radius closes only the edges that are too
    /// short.
    void begin(const BakedSurface& baked, const TriMesh& mesh, double radius, bool erodes, const Tolls& tolls,
               SurfaceIndex surface);

    /// Returns the cell under a point of the mesh, or `none`.
    std::uint32_t cellAt(MeshPoint meshPoint);
    /// Completes the cell's list of gates. That can add cells, which invalidates references.
    void linkGates(std::uint32_t cell);

    const Cell& cell(std::uint32_t index) const { return cells_[index]; }
    const Gate& gate(std::uint32_t index) const { return gates_[index]; }
    std::size_t gateCount() const { return gates_.size(); }
    std::span<const Corner> cornersOf(const Cell& cell) const {
        return std::span(corners_).subspan(cell.firstCorner, cell.endCorner - cell.firstCorner);
    }
    /// Returns the tolls of the zones that a gate leads into.
    double tollAt(std::uint32_t gate) const;

private:
    struct Cut {
        std::uint32_t firstCell;
        std::uint32_t endCell;
        bool isLinked;
    };
    struct ZoneLink {
        const Tolls::Zone* zone;
        std::uint32_t next;
    };
    struct Side {
        std::uint32_t line;
        std::uint32_t cell;
        std::uint32_t tail;
        std::uint32_t head;
    };

    Cut cutOf(TriangleId triangle);
    /// Cuts the pieces along a convex region. What lies inside is dropped, unless the region is a toll's zone.
    void cutAlong(const Box& bounds, std::span<const HalfPlane> sides, const Tolls::Zone* zone);
    bool carve(Cell& piece, std::span<const HalfPlane> sides);
    Cell partOf(const Cell& piece, double sign, std::uint32_t line);
    template <class Wanted>
    void listSides(const Cut& cut, Wanted wanted);
    void join(const Side& one, const Side& other);

    const BakedSurface* baked_ = nullptr;
    const TriMesh* mesh_ = nullptr;
    double radius_ = 0;
    bool erodes_ = false;
    double snap_ = 0; ///< A corner this near a cut counts as lying on it.
    std::vector<const Tolls::Zone*> zones_;

    StampedArray<Cut> cuts_; ///< Indexed by triangle.
    std::vector<Cell> cells_;
    std::vector<Corner> corners_;
    std::vector<Gate> gates_;
    std::vector<ZoneLink> zoneLinks_;

    // These serve the triangle that is being cut.
    std::vector<Cell> pieces_;
    std::vector<Corner> pieceCorners_;
    std::vector<double> heights_;
    std::vector<HalfPlane> zoneSides_;
    std::vector<Side> sides_;
    std::uint32_t nextLine_ = 0;
    KeepOuts keepOuts_;
    LineWalker lineWalker_;
};

} // namespace waywright::detail
