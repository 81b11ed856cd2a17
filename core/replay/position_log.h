#pragma once

#include <waywright/crowd/crowd.h>
#include <waywright/survey/heat_map.h>

#include <memory>
#include <vector>

namespace waywright::detail {

/// Where every agent was, a few times a second, in six bytes each. Trails and maps of the run are made from them.
class PositionLog {
public:
    /// Adds the frame that the crowd stands at, if one is due.
    void note(const Crowd& crowd);
    void cutBackTo(std::int64_t frame);
    /// Keeps every other moment, as often as it takes to need no more than this.
    void limit(std::size_t bytes);
    std::size_t bytes() const { return bytes_; }

    /// Up to the frame that the crowd stands at.
    std::vector<std::vector<Location>> trail(const Crowd& crowd, const CrowdAgent& agent) const;
    /// The crowd supplies the surfaces and the radii.
    std::vector<CrowdAgent> glimpse(std::int64_t frame, const Crowd& crowd) const;
    void addTraffic(std::int64_t first, std::int64_t last, HeatMap& heat) const;
    void addWaiting(std::int64_t first, std::int64_t last, HeatMap& heat) const;

private:
    struct Print {
        static constexpr std::uint16_t inPortal = 0x7fff;

        std::uint16_t x; ///< As a share of the surface's width.
        std::uint16_t y;
        std::uint16_t surface : 15;
        std::uint16_t isWaiting : 1;
    };

    /// A surface as it was at some moment.
    struct Sheet {
        std::string id;
        Vec2 unit; ///< Of a print's coordinates.

        Vec2 placeOf(Print print) const { return {(print.x + 0.5) * unit.x, (print.y + 0.5) * unit.y}; }
        bool operator==(const Sheet&) const = default;
    };

    /// Who and what a moment's prints stand for. Moments share one while it holds.
    struct Key {
        std::vector<std::uint32_t> serials;
        std::shared_ptr<const std::vector<Sheet>> sheets;
    };

    struct Moment {
        std::int64_t frame;
        double seconds;
        std::shared_ptr<const Key> key;
        std::vector<Print> prints;
    };

    std::shared_ptr<const Key> keyFor(const Crowd& crowd);
    std::size_t bytesOf(std::size_t moment) const;
    void recount();
    /// Calls `visit(field, from, to, seconds, isWaiting)` for each agent's move from one moment to the next.
    template <class Visit>
    void forEachStride(std::int64_t first, std::int64_t last, HeatMap& heat, Visit visit) const;

    std::vector<Moment> moments_;
    SharedList<Surface> surfaces_; ///< That the last moment's sheets were made from.
    double interval_ = 0.2;        ///< The least seconds between moments.
    std::size_t bytes_ = 0;
};

} // namespace waywright::detail
