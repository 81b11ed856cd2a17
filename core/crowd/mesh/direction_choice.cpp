#include "mesh/steering.h"

namespace waywright::detail::mesh {
namespace {

constexpr std::size_t candidateCount = 16;
using PerCandidate = std::array<float, candidateCount>;

/// The candidates, as the parts of a unit vector ahead and to the right: 0, then 8, 17, 28, 41, 56, 73 and 90 degrees
/// to each side, then 110 to the right.
constexpr PerCandidate aheadOf{1.0F,    0.9903F, 0.9903F, 0.9563F, 0.9563F, 0.8829F, 0.8829F, 0.7547F,
                               0.7547F, 0.5592F, 0.5592F, 0.2924F, 0.2924F, 0.0F,    0.0F,    -0.3420F};
constexpr PerCandidate rightOf{0.0F,     0.1392F, -0.1392F, 0.2924F, -0.2924F, 0.4695F, -0.4695F, 0.6561F,
                               -0.6561F, 0.8290F, -0.8290F, 0.9563F, -0.9563F, 1.0F,    -1.0F,    0.9397F};

constexpr double horizonSeconds = 2;
/// At most this many of the best candidates are tested against walls and terrain.
constexpr int maxTests = 5;
/// The multiple of the sum of their radii at which an agent likes to pass another.
constexpr double passingSpacingFactor = 1.2;

// A candidate scores its free share of the horizon times its worth, which is 1 for straight on.
/// Added to each free share, so that the best way still wins where all are blocked.
constexpr float blockedShare = 0.1F;
constexpr float sidewaysWorth = 0.25F;
/// For the last tick's direction, so that the agent does not dither.
constexpr float steadinessWorth = 0.15F;
/// For the right-hand side, when others are coming the other way.
constexpr float keepRightWorth = 0.1F;

/// Finds for each direction the share of the horizon that the agent could walk before it meets a disc, if the discs
/// keep their velocities (after Moussaid, Helbing and Theraulaz). Lengths are in units of the walk to the horizon.
class Outlook {
public:
    Outlook(Vec2 forward, double speed, double seconds)
        : forward_(forward), perLength_(1 / (speed * seconds)), perSpeed_(1 / speed) {
        free_.fill(1);
    }

    /// `leftward` widens the disc on its left, so that the agent prefers to pass on its right.
    void add(Vec2 offset, Vec2 velocity, double reach, double leftward) {
        const Vec2 at = Vec2{dot(offset, forward_), cross(forward_, offset) - leftward} * perLength_;
        const double apart = length(at);
        // From inside the comfortable distance, the ways out along the disc's edge must stay open.
        const double radius = std::min((reach + leftward) * perLength_, 0.97 * apart);
        discs_[count_++] = {static_cast<float>(at.x),
                            static_cast<float>(at.y),
                            static_cast<float>(dot(velocity, forward_) * perSpeed_),
                            static_cast<float>(cross(forward_, velocity) * perSpeed_),
                            static_cast<float>(apart * apart),
                            static_cast<float>(1 / (radius * radius + 1e-12)),
                            static_cast<float>(radius / (apart + 1e-12))};
        isAheadClear_ = isAheadClear_ && shareBefore(discs_[count_ - 1], 1, 0) >= 1;
        if (count_ == discs_.size())
            flush();
    }

    bool isAheadClear() const { return isAheadClear_; }
    const PerCandidate& freeShares() {
        flush();
        return free_;
    }

private:
    struct Disc {
        float x, y, vx, vy;
        float squaredDistance;
        float perSquaredRadius;
        float radiusOverDistance;
    };

    /// It has no branch and no root, so that the loop over the candidates vectorises. A graze counts less than a hit.
    static float shareBefore(const Disc& disc, float ahead, float right) {
        const float closingX = ahead - disc.vx;
        const float closingY = right - disc.vy;
        const float approach = disc.x * closingX + disc.y * closingY;
        const float toward = (approach + std::abs(approach)) / 2;
        const float nearest = toward / (closingX * closingX + closingY * closingY + 1e-6F);
        const float depth = 1 - (disc.squaredDistance - nearest * toward) * disc.perSquaredRadius;
        const float overlap = (depth + std::abs(depth)) / 2;
        const float contact = nearest * (1 - overlap * disc.radiusOverDistance);
        const float certainty = (3 * overlap + 1 - std::abs(3 * overlap - 1)) / 2;
        return 1 + (contact - 1) * certainty;
    }

    void flush() {
        PerCandidate free = free_;
        for (const Disc disc : std::span(discs_).first(count_))
            for (std::size_t index = 0; index < candidateCount; ++index) {
                const float share = shareBefore(disc, aheadOf[index], rightOf[index]);
                free[index] = share < free[index] ? share : free[index];
            }
        free_ = free;
        count_ = 0;
    }

    Vec2 forward_;
    double perLength_;
    double perSpeed_;
    std::array<Disc, 32> discs_; // NOLINT(*-member-init): only the first `count_` are read.
    std::size_t count_ = 0;
    PerCandidate free_{};
    bool isAheadClear_ = true;
};

/// A vehicle queues behind others of its kind, and gives way to those that cross. It steers round the rest.
bool isSteeredRound(const Surroundings& around, const Body& body, double alignment) {
    if (!around.self.isVehicle || body.activity == Activity::Resting ||
        (around.now < around.agent.crossing.wavedOnUntil && body.agentIndex == around.agent.crossing.squeezesPast))
        return true;
    const bool isSlow = around.agentOf(body).params.speed < overtakenSpeedFactor * around.agent.params.speed;
    return alignment < -0.8 || (isSlow && (alignment > 0.8 || !body.isUnderWay()));
}

void addDiscs(const Surroundings& around, const SteeringIntent& intent, Outlook& outlook) {
    const Vec2 forward = intent.direction;
    const Vec2 target = forward * intent.run;
    for (const Body* body : around.neighbours) {
        const Vec2 offset = body->at - around.at;
        const double reach = body->radius + around.self.radius;
        const double ahead = dot(offset, forward);
        const double alignment = dot(body->desiredDirection, forward);
        // One that stands on the target cannot be walked round.
        if (ahead < -0.3 * reach || reach == 0 || !isSteeredRound(around, *body, alignment) ||
            (!body->isUnderWay() && squaredDistance(offset, target) < 1.2 * reach * reach))
            continue;
        const double opposition = body->isUnderWay() ? std::max(0.0, -alignment) : 0;
        const double leftward = 0.3 * opposition * std::clamp(ahead - 1.5 * reach, 0.0, reach);
        outlook.add(offset, body->velocity, passingSpacingFactor * reach, leftward);
    }
    around.forEachObstacle([&](const CrowdObstacle& obstacle, Vec2 offset, Blocker) {
        const double reach = obstacle.radius + around.self.radius;
        if ((obstacle.isHard() || around.context.sim.settings.b > 0) &&
            squaredDistance(offset, target) > 0.8 * reach * reach)
            outlook.add(offset, obstacle.velocity, reach + 0.2 * around.self.radius, 0);
    });
}

/// The share of a swerve's progress that is left once its dearer terrain is paid for.
double terrainShare(const Surroundings& around, Vec2 forward, Vec2 direction) {
    const SolverAgent& agent = around.agent;
    if (!agent.surface.isUneven())
        return 1;
    const TerrainQuery terrain = around.context.terrainOf(agent);
    const double probe = 3 * agent.lengthScale();
    const double cost = terrain.costAt(around.at + direction * probe, 0, agent.surface.terrainTriangle);
    if (cost <= agent.surface.cost)
        return 1;
    const double planned = terrain.costAt(around.at + forward * probe, 0, agent.surface.terrainTriangle);
    return std::min(1.0, std::sqrt(std::max(planned, agent.surface.cost) / cost));
}

/// Returns the best candidate.
std::size_t findSwerve(const Surroundings& around, const SteeringIntent& intent) {
    const SolverAgent& agent = around.agent;
    const Vec2 forward = intent.direction;
    const double scale = agent.lengthScale();
    const double speed = agent.isVehicle() ? std::max(length(agent.velocity), 0.4 * agent.speed()) : agent.speed();
    const double range =
        std::min(horizonSeconds * speed,
                 agent.isVehicle() ? agent.remaining()
                                   : std::min(intent.run + 3 * scale, std::max(intent.run, agent.remaining())));
    if (range < 0.5 * scale)
        return 0;
    Outlook outlook(forward, speed, range / speed);
    addDiscs(around, intent, outlook);
    if (outlook.isAheadClear())
        return 0;

    PerCandidate free = outlook.freeShares();
    const Vec2 last{dot(agent.steering.direction, forward), cross(forward, agent.steering.direction)};
    PerCandidate worth{};
    PerCandidate scores{};
    const float rightBias = around.now < agent.steering.oncomingAt + 1 ? keepRightWorth : 0.002F;
    for (std::size_t index = 0; index < candidateCount; ++index) {
        const float steadiness =
            aheadOf[index] * static_cast<float>(last.x) + rightOf[index] * static_cast<float>(last.y);
        worth[index] = sidewaysWorth + (1 - sidewaysWorth) * aheadOf[index] + steadinessWorth * steadiness +
                       rightBias * rightOf[index];
        scores[index] = (blockedShare + free[index]) * worth[index];
    }
    const auto directionOf = [&](std::size_t index) {
        return normalized(forward * aheadOf[index] + perpendicular(forward) * rightOf[index]);
    };
    std::size_t best = 0;
    float bestScore = scores[0];
    for (int tests = 0; tests < maxTests; ++tests) {
        const auto next = static_cast<std::size_t>(std::ranges::max_element(scores) - scores.begin());
        if (scores[next] <= bestScore)
            break;
        const Vec2 direction = directionOf(next);
        const double needed = std::min(free[next] * range, 5 * scale);
        if (const double room = around.roomToward(direction, needed); room < needed)
            free[next] = static_cast<float>(room / range);
        const auto score =
            static_cast<float>((blockedShare + free[next]) * worth[next] * terrainShare(around, forward, direction));
        if (score > bestScore) {
            best = next;
            bestScore = score;
        }
        scores[next] = 0;
    }
    return best;
}

} // namespace

void chooseDirection(const Surroundings& around, SolverAgent& agent, SteeringIntent& intent) {
    Vec2& swerve = agent.steering.swerve;
    if (around.isGlancing() && (!around.neighbours.empty() || !around.context.sim.obstacles.empty())) {
        const std::size_t best = findSwerve(around, intent);
        swerve = normalized({aheadOf[best], rightOf[best]});
    }
    intent.direction = intent.direction * swerve.x + perpendicular(intent.direction) * swerve.y;
}

} // namespace waywright::detail::mesh
