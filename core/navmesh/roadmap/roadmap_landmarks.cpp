#include "roadmap/roadmap_landmarks.h"

#include <waywright/base/sort.h>

namespace waywright::detail {
namespace {

constexpr std::size_t landmarkCount = std::tuple_size_v<Roadmap::LandmarkCosts>;
using Costs = std::array<float, landmarkCount>;

/// A town needs about four visits to each node. A maze needs more, since its paths often turn back.
constexpr std::size_t maxVisitsPerNode = 64;

/// The roadmap with a further arc between every two endpoints of a hub.
class HubbedRoadmap {
public:
    HubbedRoadmap(const Roadmap& roadmap, std::span<const Hub> hubs)
        : roadmap_(roadmap), hubOf_(roadmap.nodes.size(), nullptr) {
        for (const Hub& hub : hubs)
            for (const EndpointId endpoint : hub.endpoints)
                if (const NodeId node = roadmap.nodeOfEndpoint[endpoint]; node != none)
                    hubOf_[node] = &hub;
    }

    template <class Visit>
    void forEachArcOf(NodeId node, Visit visit) const {
        for (const Roadmap::Arc& arc : roadmap_.arcsOf(node))
            visit(arc.to, arc.cost);
        if (const Hub* const hub = hubOf_[node])
            for (const EndpointId endpoint : hub->endpoints)
                if (const NodeId other = roadmap_.nodeOfEndpoint[endpoint]; other != none)
                    visit(other, static_cast<float>(hub->price + hub->rate * distance(roadmap_.nodes[node].at,
                                                                                      roadmap_.nodes[other].at)));
    }

    std::vector<NodeId> largestPart() const {
        std::vector<std::uint8_t> isSeen(hubOf_.size());
        std::vector<NodeId> largest;
        std::vector<NodeId> part;
        const auto add = [&](NodeId node, float) {
            if (std::exchange(isSeen[node], 1) == 0)
                part.push_back(node);
        };
        for (NodeId seed = 0; seed < isSeen.size(); ++seed) {
            part.clear();
            add(seed, 0);
            for (std::size_t next = 0; next < part.size();)
                forEachArcOf(part[next++], add);
            if (part.size() > largest.size())
                largest.swap(part);
        }
        return largest;
    }

    /// Finds the costs from all landmarks at once, by the Bellman-Ford algorithm. It sweeps along each diagonal in
    /// turn, so that one sweep follows most of a path. Returns nothing if that takes too long.
    std::optional<std::vector<Costs>> costsFrom(const std::array<NodeId, landmarkCount>& landmarks) const {
        Costs unreached;
        unreached.fill(std::numeric_limits<float>::infinity());
        std::vector<Costs> costs(hubOf_.size(), unreached);
        std::vector<std::uint8_t> isStale(hubOf_.size());
        const auto outdate = [&](NodeId node, float) { isStale[node] = 1; };
        for (std::size_t index = 0; index < landmarkCount; ++index) {
            costs[landmarks[index]][index] = 0;
            forEachArcOf(landmarks[index], outdate);
        }
        std::array orders{orderAlong({1, 1}), orderAlong({1, -1})};
        std::size_t visits = 0;
        for (std::size_t sweep = 0, before = none; std::exchange(before, visits) != visits; ++sweep) {
            for (const NodeId node : orders[sweep % 2])
                if (std::exchange(isStale[node], 0) != 0) {
                    ++visits;
                    if (lower(costs, node))
                        forEachArcOf(node, outdate);
                }
            std::ranges::reverse(orders[sweep % 2]);
            if (visits > maxVisitsPerNode * costs.size() || sweep > 64 * maxVisitsPerNode)
                return std::nullopt;
        }
        return costs;
    }

private:
    std::vector<NodeId> orderAlong(Vec2 direction) const {
        std::vector<std::pair<float, NodeId>> keyed;
        for (const RoadmapNode& node : roadmap_.nodes)
            keyed.emplace_back(dot(node.at, direction), keyed.size());
        detail::sort(keyed);
        std::vector<NodeId> order;
        std::ranges::transform(keyed, std::back_inserter(order), [](const auto& entry) { return entry.second; });
        return order;
    }

    /// Gives a node the lowest costs that its neighbours offer. Returns whether any fell by more than a rounding error.
    bool lower(std::vector<Costs>& costs, NodeId node) const {
        Costs least = costs[node];
        forEachArcOf(node, [&](NodeId other, float cost) {
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC unroll 4 // This keeps `least` in vector registers.
#endif
            for (std::size_t index = 0; index < landmarkCount; ++index)
                least[index] = std::min(costs[other][index] + cost, least[index]);
        });
        int fallen = 0;
        for (std::size_t index = 0; index < landmarkCount; ++index)
            fallen += least[index] < (1 - 1e-5F) * costs[node][index] ? 1 : 0;
        if (fallen > 0)
            costs[node] = least;
        return fallen > 0;
    }

    const Roadmap& roadmap_;
    std::vector<const Hub*> hubOf_;
};

} // namespace

bool measureLandmarks(Roadmap& roadmap, std::span<const Hub> hubs) {
    constexpr std::size_t perSide = landmarkCount / 4;
    const HubbedRoadmap graph(roadmap, hubs);
    const std::vector<NodeId> part = graph.largestPart();
    Box bounds;
    for (const NodeId node : part)
        bounds.add(roadmap.nodes[node].at);
    const std::array<Vec2, 5> corners{
        {bounds.min, {bounds.max.x, bounds.min.y}, bounds.max, {bounds.min.x, bounds.max.y}, bounds.min}};

    std::array<NodeId, landmarkCount> landmarks{};
    for (std::size_t index = 0; index < landmarkCount; ++index) {
        const std::size_t side = index / perSide;
        const Vec2 ideal = lerp(corners[side], corners[side + 1], static_cast<double>(index % perSide) / perSide);
        landmarks[index] = *std::ranges::min_element(
            part, {}, [&](NodeId node) { return squaredDistance(roadmap.nodes[node].at, ideal); });
    }
    const std::optional<std::vector<Costs>> costs = graph.costsFrom(landmarks);
    if (!costs)
        return false;

    std::vector<float> highest;
    std::ranges::transform(*costs, std::back_inserter(highest),
                           [](const Costs& own) { return *std::ranges::max_element(own); });
    const float cap = costCapOf(highest) / 2;
    constexpr float mostQuanta = std::numeric_limits<std::int16_t>::max();
    roadmap.quantum = std::clamp(cap, 1e-20F, 1e20F) / mostQuanta;
    const auto perQuantum = static_cast<float>(1 / roadmap.quantum);
    roadmap.landmarkCosts.resize(roadmap.nodes.size());
    for (NodeId node = 0; node < roadmap.nodes.size(); ++node)
        for (std::size_t index = 0; index < landmarkCount; ++index)
            roadmap.landmarkCosts[node][index] =
                static_cast<std::int16_t>(std::min((*costs)[node][index] * perQuantum, mostQuanta));
    return true;
}

} // namespace waywright::detail
