#pragma once

#include <waywright/crowd/crowd.h>
#include <waywright/survey/heat_map.h>

#include <memory>
#include <vector>

namespace waywright::detail {

/// Samples every agent's position a few times a second, in six bytes each, for trails and heat maps.
class PositionLog {
public:
    /// Samples the crowd's current frame, if a sample is due.
    void record(const Crowd& crowd);
    void discardAfter(std::int64_t frame);
    /// Halves the sampling rate until the log fits in `bytes`.
    void limit(std::size_t bytes);
    std::size_t bytes() const { return bytes_; }

    /// Returns the agent's past positions, up to the crowd's current frame.
    std::vector<std::vector<Location>> trail(const Crowd& crowd, const CrowdAgent& agent) const;
    /// Returns the agents of the last sample at or before `frame`. The crowd supplies the surfaces and the radii.
    std::vector<CrowdAgent> glimpse(std::int64_t frame, const Crowd& crowd) const;
    void addTraffic(std::int64_t first, std::int64_t last, HeatMap& heat) const;
    void addWaiting(std::int64_t first, std::int64_t last, HeatMap& heat) const;

private:
    struct PackedPosition {
        static constexpr std::uint16_t inPortal = 0x7fff;

        std::uint16_t x; ///< In 65,536ths of the surface's width.
        std::uint16_t y;
        std::uint16_t surface : 15;
        std::uint16_t isWaiting : 1;
    };

    /// The id and size that a surface had when it was sampled.
    struct SurfaceScale {
        std::string id;
        Vec2 unit; ///< The size of one step of a PackedPosition, in map units.

        Vec2 placeOf(PackedPosition position) const {
            return {(position.x + 0.5) * unit.x, (position.y + 0.5) * unit.y};
        }
        bool operator==(const SurfaceScale&) const = default;
    };

    /// The agents and surfaces that a sample refers to. Consecutive samples share one until it changes.
    struct Key {
        std::vector<std::uint32_t> serials;
        std::shared_ptr<const std::vector<SurfaceScale>> scales;
    };

    struct Sample {
        std::int64_t frame;
        double seconds;
        std::shared_ptr<const Key> key;
        std::vector<PackedPosition> positions;

        /// Returns nothing if the agent was in a portal, or on a surface that `world` lacks.
        std::optional<Location> locationOf(std::size_t agent, const World& world) const {
            if (positions[agent].surface == PackedPosition::inPortal)
                return std::nullopt;
            const SurfaceScale& scale = (*key->scales)[positions[agent].surface];
            const auto surface = world.findSurface(scale.id);
            return surface ? std::optional(Location{*surface, scale.placeOf(positions[agent])}) : std::nullopt;
        }
    };

    std::shared_ptr<const Key> keyFor(const Crowd& crowd);
    std::size_t bytesOf(std::size_t sample) const;
    void recount();
    /// Calls `visit(field, from, to, seconds, isWaiting)` for each agent's move between consecutive samples.
    template <class Visit>
    void forEachMove(std::int64_t first, std::int64_t last, HeatMap& heat, Visit visit) const;

    std::vector<Sample> samples_;
    SharedList<Surface> surfaces_; ///< The surfaces from which the last sample's scales were made.
    double interval_ = 0.2;        ///< The minimum seconds between samples.
    std::size_t bytes_ = 0;
};

} // namespace waywright::detail
