#pragma once

#include "detour_peer.h"

#include <DetourCrowd.h>

namespace waywright::bench {

/// DetourCrowd with the settings of its own demonstration, but for the agents' size and speed.
class CrowdPeer {
public:
    CrowdPeer(dtNavMesh& mesh, std::span<const Segment> trips, const AgentType& type);

    void update(double seconds) { crowd_->update(static_cast<float>(seconds), nullptr); }
    std::vector<Vec2> positions() const;

private:
    std::unique_ptr<dtCrowd, recast::Freer<dtFreeCrowd>> crowd_;
};

} // namespace waywright::bench
