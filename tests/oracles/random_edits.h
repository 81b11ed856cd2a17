#pragma once

#include <waywright/base/random.h>
#include <waywright/repair/editable_world.h>

namespace waywright::oracle {

/// Makes choices from a seed, or from a fuzzer's bytes for as long as they last.
class Dice {
public:
    explicit Dice(std::uint64_t seed) : random_(seed) {}
    explicit Dice(std::string_view tape) : tape_(tape) {}

    bool hasTape() const { return !tape_.empty(); }
    /// In [0, count), for a count of up to 256.
    int below(int count);
    double between(double low, double high);

private:
    std::string_view tape_;
    Random random_;
};

/// Adds, moves or removes a shape, paints cells, or places or removes a lot. Many of the polygons are degenerate:
/// collinear, coincident, touching, slivers, on cell corners, or a hair away from any of those. Some edits are refused.
Result<> editGroundAtRandom(EditableWorld& world, const World& snapshot, Dice& dice);

/// Likewise, or makes any other kind of edit.
Result<> editAnythingAtRandom(EditableWorld& world, const World& snapshot, Dice& dice);

/// Prints all that some random queries answer, their steps included, and the triangles that they start in.
std::string answersOf(const World& world, std::uint64_t seed, int queries);

/// Prints a checksum of each agent type's triangles, with their ids, on each surface.
std::string trianglesOf(const World& world);

} // namespace waywright::oracle
