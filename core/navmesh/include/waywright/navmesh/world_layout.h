#pragma once

#include <waywright/base/id_index.h>
#include <waywright/map/map.h>
#include <waywright/navmesh/packed_bins.h>
#include <waywright/navmesh/world.h>

#include <functional>

namespace waywright::detail {

/// Endpoints come in pairs, with the `from` end first.
using EndpointId = std::uint32_t;

/// The endpoint at which an agent comes out after entering this one.
constexpr EndpointId farSide(EndpointId endpoint) {
    return endpoint ^ 1U;
}

/// A point at which agents enter or leave a portal (an off-mesh link). A portal between two points has one pair of
/// endpoints. A portal between two spans is sampled by a row of pairs.
struct LinkEndpoint {
    Vec2 at;
    double fraction = 0; ///< The position along the portal's spans, from 0 to 1.
    std::uint32_t portal = 0;
    SurfaceIndex surface = 0;
    std::uint32_t slot = 0; ///< The index in its surface's `endpoints`.
    /// The position on the map. It differs from `surface` and `at` in a WeldedWorld, which moves those to the root.
    Location drawn;
};

/// Whether a portal's cost is fixed, and does not follow from the distance between its ends.
inline bool isPriced(const Portal& portal) {
    return portal.cost || portal.kind == PortalKind::Teleport;
}

/// Whether a portal becomes a seam when its spans coincide. A portal with a cost or a duration never does.
bool mayBeSeam(const Portal& portal);

/// Lets a range-based `for` run over a table whose operator[] returns by value.
template <class Table>
struct TableIterator {
    const Table* table;
    std::uint32_t index;

    auto operator*() const { return (*table)[index]; }
    void operator++() { ++index; }
    bool operator==(const TableIterator&) const = default;
};

/// How a map's surfaces and portals fit together: the tree of surfaces, and the link endpoints on each.
///
/// Removing a surface or a portal shifts the indices of all that follow. The indices are therefore kept in compact
/// arrays, which an edit renumbers in bulk, and all else in a record for each surface, which layouts share. `surfaces`
/// and `endpoints` put the two together, and return values and not references.
struct WorldLayout {
    struct Node {
        SurfaceIndex parent; ///< The world surface is its own parent.
        int depth;
        bool atGroundLevel;                     ///< True for the world surface, and for lots nested in it.
        bool isMovable;                         ///< Its pose can change, so it is read from the map at each use.
        bool isFixed;                           ///< Neither it nor any ancestor is movable.
        const Transform& toWorld;               ///< Valid if `isFixed`.
        std::span<const SurfaceIndex> children; ///< This and the next two are in ascending order.
        std::span<const SurfaceIndex> cutters;  ///< The children that are cut out of it.
        std::span<const EndpointId> endpoints;
        /// Identifies its endpoints in caches. While it stays the same, each slot holds the same place, though perhaps
        /// under another id.
        std::uint64_t serial;
    };

private:
    friend class LayoutBuilder;

    struct Placement {
        int depth = 0;
        bool atGroundLevel = true;
        bool isMovable = false;
        bool isFixed = true;
        Transform toWorld;
        Box bounds; ///< In the world. It is empty unless `isFixed`.
        std::int64_t cells = 0;
    };
    /// What is known of a surface that holds no index into the map's lists.
    struct Record {
        Placement placement;
        std::uint64_t serial = 0;
        std::vector<Vec2> places;          ///< Of its endpoints, by slot.
        std::optional<PackedBins> byPlace; ///< Indexes the slots, if there are many.
    };

public:
    class Surfaces {
    public:
        std::size_t size() const { return parents_.size(); }
        Node operator[](SurfaceIndex index) const {
            const Placement& own = records_[index]->placement;
            return {parents_[index], own.depth,        own.atGroundLevel, own.isMovable,     own.isFixed,
                    own.toWorld,     children_[index], cutters_[index],   endpoints_[index], records_[index]->serial};
        }
        TableIterator<Surfaces> begin() const { return {this, 0}; }
        TableIterator<Surfaces> end() const { return {this, static_cast<std::uint32_t>(size())}; }

    private:
        friend WorldLayout;
        friend class LayoutBuilder;

        std::vector<const Record*> records_;
        std::vector<SurfaceIndex> parents_;
        IndexLists children_;
        IndexLists cutters_;
        IndexLists endpoints_;
    };

    class Endpoints {
    public:
        std::size_t size() const { return entries_.size(); }
        bool empty() const { return entries_.empty(); }
        LinkEndpoint operator[](EndpointId id) const {
            const Entry& entry = entries_[id];
            const Vec2 at = places_[entry.surface][entry.slot];
            return {at,           entry.step / static_cast<double>(entry.gaps),
                    entry.portal, entry.surface,
                    entry.slot,   drawn_.empty() ? Location{entry.surface, at} : drawn_[id]};
        }
        TableIterator<Endpoints> begin() const { return {this, 0}; }
        TableIterator<Endpoints> end() const { return {this, static_cast<std::uint32_t>(size())}; }

    private:
        friend WorldLayout;
        friend class LayoutBuilder;

        struct Entry {
            std::uint32_t portal;
            std::uint32_t slot;
            std::uint16_t surface;
            std::uint8_t step; ///< It lies this many of `gaps` along its span.
            std::uint8_t gaps;
        };

        std::vector<Entry> entries_;
        std::vector<const Vec2*> places_; ///< Indexed by surface, then by slot.
        std::vector<Location> drawn_;     ///< Empty unless the layout is welded.
    };

    /// Indexes the fixed surfaces by their bounds in the world.
    class FixedSurfaces {
    public:
        template <class Visit>
        void forEachAt(Vec2 point, Visit visit) const {
            bins_.forEachNear(point, [&](SurfaceIndex index) {
                if (bounds_[index]->contains(point))
                    visit(index);
            });
        }
        /// A surface may be visited more than once.
        template <class Visit>
        void forEachIn(const Box& box, Visit visit) const {
            bins_.forEachNear(box, [&](SurfaceIndex index) {
                if (bounds_[index]->overlaps(box))
                    visit(index);
            });
        }

    private:
        friend WorldLayout;
        friend class LayoutBuilder;

        PackedBins bins_;
        std::vector<const Box*> bounds_;
    };

    static std::shared_ptr<const WorldLayout> of(const Map& map);
    /// Returns the layout of `after`, given that of `before`, which is returned itself if it still fits. A surface is
    /// movable if it has motion, was movable before, or is listed in `posed`.
    static std::shared_ptr<const WorldLayout> updated(const std::shared_ptr<const WorldLayout>& layout,
                                                      const Map& before, const Map& after,
                                                      std::span<const SurfaceIndex> posed = {});
    /// Returns a copy in which each endpoint is at `move(drawn)`, and surfaces list only the endpoints of the portals
    /// that `isListed` accepts.
    WorldLayout welded(const Map& map, const std::function<Location(const Location&)>& move,
                       const std::function<bool(std::uint32_t)>& isListed) const;

    /// Returns the surfaces of a portal's `from` and `to` ends.
    std::array<SurfaceIndex, 2> surfacesOf(std::uint32_t portal) const {
        return {endpoints[firstEndpointOf[portal]].drawn.surface, endpoints[firstEndpointOf[portal] + 1].drawn.surface};
    }
    /// Returns the portals that have an end on a surface, in ascending order. One with both ends there comes twice.
    std::vector<std::uint32_t> portalsOn(SurfaceIndex surface) const;
    /// Returns, in ascending order, at least those cutters of a surface that touch a box in its coordinates.
    std::vector<SurfaceIndex> cuttersNear(SurfaceIndex surface, const Box& box) const;

    /// Visits the surface's endpoints that lie in the box.
    template <class Visit>
    void forEachEndpointIn(SurfaceIndex surface, const Box& box, Visit visit) const {
        const Record& record = *surfaces.records_[surface];
        const std::span<const EndpointId> listed = surfaces.endpoints_[surface];
        const auto offer = [&](std::uint32_t slot) {
            if (box.contains(record.places[slot]))
                visit(listed[slot]);
        };
        if (record.byPlace)
            return record.byPlace->forEachNear(box, offer);
        for (std::uint32_t slot = 0; slot < listed.size(); ++slot)
            offer(slot);
    }

    std::uint64_t serial = 0; ///< Is greater in each new layout. A WeldedWorld's copy keeps it.
    SurfaceIndex world = 0;
    std::int64_t cells = 0; ///< In all surfaces together.
    IdIndex surfaceIds;
    IdIndex portalIds;
    Surfaces surfaces;
    Endpoints endpoints;
    std::vector<EndpointId> firstEndpointOf; ///< Indexed by portal. A portal's endpoints are consecutive.
    /// The endpoints of portals that may cost less than the distance between their ends, such as teleports. A
    /// straight-line heuristic must allow for them.
    std::vector<EndpointId> shortcuts;
    std::vector<std::uint32_t> possibleSeams; ///< The portals for which mayBeSeam() is true, in ascending order.
    FixedSurfaces fixedSurfaces;
    std::vector<SurfaceIndex> movingSurfaces;

private:
    /// A surface with more endpoints than this indexes them by place.
    static constexpr std::size_t maxEndpointsScanned = 12;

    void setRecord(SurfaceIndex index, Record record);

    SharedList<Record> records_; ///< Owns what the tables point to.
};

} // namespace waywright::detail
