#include "crowd_fixtures.h"
#include "oracles/crowd_maps.h"
#include "oracles/town.h"
#include "support/crowd_player.h"

#include <waywright/crowd/crowd_codec.h>

namespace waywright {
namespace {

std::string bytesOfCrowd(const Crowd& crowd) {
    detail::ByteWriter out;
    detail::CrowdCodec::encode(crowd, out);
    return out.bytes();
}

Result<Crowd> crowdFromBytes(std::string_view bytes, const Crowd& like) {
    detail::ByteReader in(bytes);
    std::optional<Crowd> crowd = detail::CrowdCodec::decode(in, like.world(), like);
    if (!crowd)
        return Error{.cause = in.cause()};
    return *std::move(crowd);
}

/// Deadlocks, rides, traffic, and seams and doors, in turn.
Crowd variedCrowd(int seed) {
    const std::array makers{oracle::randomMaze, oracle::randomLift, oracle::randomFerry, oracle::randomStreets};
    if (seed % 5 < 4)
        return crowdOn(makers[seed % 5](seed), {}, onMesh);
    const oracle::Town town(1);
    Crowd crowd = crowdOn(town.map, {}, onMesh);
    Random random(seed);
    for (int tries = 0; tries < 40; ++tries) {
        const PathQuery trip = town.randomQuery(random);
        static_cast<void>(crowd.addAgent({.start = trip.from, .goal = trip.to}));
    }
    return crowd;
}

TEST(MeshSave, RunsOnIdenticallyFromAnyFrame) {
    for (int seed = 0; seed < oracle::trials(10); ++seed) {
        SCOPED_TRACE(seed);
        Crowd original = variedCrowd(seed);
        Crowd reloaded = original;
        for (int frame = 0; frame < 400; ++frame) {
            if (frame % 13 == 0)
                reloaded = valueOf(crowdFromBytes(bytesOfCrowd(reloaded), reloaded));
            for (Crowd* crowd : {&original, &reloaded}) {
                if (frame % 20 == 19)
                    driveAtRandom(*crowd, Random(seed * 1000 + frame));
                crowd->advanceSteps(1.7);
            }
            ASSERT_EQ(agentsOf(original), agentsOf(reloaded)) << frame;
            ASSERT_TRUE(std::ranges::equal(original.events(), reloaded.events())) << frame;
        }
        EXPECT_TRUE(bytesOfCrowd(original) == bytesOfCrowd(reloaded));
        EXPECT_EQ(original.stats(), reloaded.stats());
    }
}

TEST(MeshSave, DamagedStateIsRefusedOrRunsSafely) {
    int refused = 0;
    const int rounds = oracle::trials(5);
    for (int seed = 0; seed < rounds; ++seed) {
        Crowd crowd = variedCrowd(seed);
        Random random(seed);
        for (int change = 0; change < 10; ++change) {
            crowd.advanceSteps(15.3);
            driveAtRandom(crowd, Random(random.next()));
        }
        const std::string whole = bytesOfCrowd(crowd);
        for (int trial = 0; trial < 150; ++trial) {
            std::string bytes = whole;
            const int at = random.below(static_cast<int>(bytes.size()));
            bytes[at] = static_cast<char>(random.chance(0.5) ? random.below(256) : bytes[at] ^ 1 << random.below(8));
            Result<Crowd> loaded = crowdFromBytes(bytes, crowd);
            refused += loaded ? 0 : 1;
            if (loaded)
                loaded->advanceSteps(4);
        }
        EXPECT_FALSE(crowdFromBytes(whole.substr(0, whole.size() - 1), crowd));
    }
    EXPECT_GT(refused, 10 * rounds);
    EXPECT_LT(refused, 120 * rounds);
}

} // namespace
} // namespace waywright
