#pragma once

#include <cstdint>

namespace waywright {

/// SplitMix64. Unlike the standard distributions, it gives the same numbers with every standard library.
class Random {
public:
    explicit Random(std::uint64_t seed = 0) : state_(seed) {}

    std::uint64_t next() {
        std::uint64_t bits = state_ += 0x9e3779b97f4a7c15U;
        bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
        bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
        return bits ^ (bits >> 31U);
    }

    /// In [0, 1).
    double unit() { return static_cast<double>(next() >> 11U) * 0x1p-53; }
    double between(double low, double high) { return low + (high - low) * unit(); }
    /// In [0, count).
    int below(int count) { return static_cast<int>(((next() >> 32U) * static_cast<std::uint64_t>(count)) >> 32U); }
    bool chance(double probability) { return unit() < probability; }

    bool operator==(const Random&) const = default;

private:
    std::uint64_t state_;
};

} // namespace waywright
