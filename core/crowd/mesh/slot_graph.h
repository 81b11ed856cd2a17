#pragma once

#include "mesh/wall_query.h"

#include <waywright/base/function_ref.h>

namespace waywright::detail::mesh {

/// The ground round a deadlock, as places that are far enough apart for an agent to stand on each. Two slots are
/// neighbours if an agent can go from one to the other while all the rest are taken.
///
/// It floods a fine lattice, whose points are nudged clear of the walls so that no passage is missed. Slots are picked
/// from those samples, and each sample then belongs to the nearest one.
class SlotGraph {
public:
    struct Slot {
        MeshPoint place;
        PooledVector<std::uint32_t> neighbours;
    };

    struct Options {
        double leastRadius = 0; ///< Of the discs that will use it. `walls` is for this one.
        double mostRadius = 0;
        double spacing = 0;
        std::size_t maxSamples = 0;
        bool hugsWalls = false; ///< Slots along the middle find junctions, and along the walls, lanes.
        FunctionRef<bool(Vec2)> isUsable;
    };

    /// Floods from `origin`.
    SlotGraph(const WallQuery& walls, MeshPoint origin, const Options& options);

    /// A circle that holds all the ground.
    double range() const { return range_; }
    std::span<const Slot> slots() const { return slots_; }
    /// The slot that a point belongs to, or `none` if it is off the flooded ground.
    std::uint32_t slotAt(Vec2 point) const;
    /// Gives each point a slot of its own, near it and in the same order along a passage. It is `none` for a point that
    /// is off the flooded ground, or that there is no room for.
    PooledVector<std::uint32_t> assign(std::span<const Vec2> points) const;
    double step() const { return step_; }

private:
    struct Sample {
        MeshPoint place;
        Cell cell;
        double clearance = 0;
        std::array<std::uint32_t, 8> links{none, none, none, none, none, none, none, none};
        std::uint32_t slot = none;
        bool isCovered = false;
    };

    void flood(MeshPoint origin, const Options& options);
    std::uint32_t addSample(const Sample& from, Cell cell);
    std::uint32_t sampleNear(Vec2 point) const;
    void pickSlots(const Options& options);
    void addSlot(std::uint32_t sample);
    void link();
    void dropLinksPastSlots();

    const WallQuery& walls_;
    double radius_;
    double spacing_;
    double step_;
    Vec2 origin_;
    double range_ = 0;
    PooledVector<Sample> samples_;
    /// By lattice cell. `none` marks one with no room.
    PooledMap<std::uint64_t, std::uint32_t> sampleAt_;
    PooledVector<Slot> slots_;
    PooledVector<std::uint32_t> roots_; ///< Each slot's sample.
};

} // namespace waywright::detail::mesh
