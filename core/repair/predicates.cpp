#include <waywright/repair/predicates.h>

#include <array>
#include <span>

namespace waywright::detail {
namespace {

/// A number held exactly, as a sum of doubles whose bits do not overlap, smallest first. Each add() may take one slot.
template <std::size_t Capacity>
class Expansion {
public:
    Expansion() {} // NOLINT(modernize-use-equals-default): that would let `{}` clear all the terms.

    std::span<const double> terms() const { return {terms_.data(), size_}; }
    int sign() const { return size_ == 0 ? 0 : terms_[size_ - 1] > 0 ? 1 : -1; }

    void add(double value) {
        if (value == 0)
            return;
        std::size_t kept = 0;
        for (std::size_t index = 0; index < size_; ++index) {
            // Knuth's two-sum finds what the rounded sum lost.
            const double term = terms_[index];
            const double sum = value + term;
            const double fromTerm = sum - value;
            if (const double lost = (value - (sum - fromTerm)) + (term - fromTerm); lost != 0)
                terms_[kept++] = lost;
            value = sum;
        }
        if (value != 0)
            terms_[kept++] = value;
        size_ = kept;
    }

    /// Takes up to two slots for each pair of terms. `factor` is 1 or -1.
    void addProduct(std::span<const double> first, std::span<const double> second, double factor = 1) {
        for (const double one : first)
            for (const double other : second)
                addProduct(factor * one, other);
    }

private:
    /// Dekker's product: halves of 26 bits multiply without rounding.
    void addProduct(double one, double other) {
        const auto highHalf = [](double value) {
            const double scaled = value * 134217729.0;
            return scaled - (scaled - value);
        };
        const double product = one * other;
        const double oneHigh = highHalf(one);
        const double otherHigh = highHalf(other);
        const double oneLow = one - oneHigh;
        const double otherLow = other - otherHigh;
        add(oneLow * otherLow - (((product - oneHigh * otherHigh) - oneLow * otherHigh) - oneHigh * otherLow));
        add(product);
    }

    std::array<double, Capacity> terms_;
    std::size_t size_ = 0;
};

/// The exact difference of two points.
struct ExactOffset {
    ExactOffset(Vec2 from, Vec2 to) {
        x.add(to.x);
        x.add(-from.x);
        y.add(to.y);
        y.add(-from.y);
    }

    Expansion<2> x;
    Expansion<2> y;
};

Expansion<16> exactCross(const ExactOffset& first, const ExactOffset& second) {
    Expansion<16> result;
    result.addProduct(first.x.terms(), second.y.terms());
    result.addProduct(first.y.terms(), second.x.terms(), -1);
    return result;
}

int exactInCircle(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
    const std::array offsets{ExactOffset(d, a), ExactOffset(d, b), ExactOffset(d, c)};
    Expansion<std::size_t{3} * 2 * 16 * 16> determinant;
    for (std::size_t row = 0; row < 3; ++row) {
        Expansion<16> lifted;
        lifted.addProduct(offsets[row].x.terms(), offsets[row].x.terms());
        lifted.addProduct(offsets[row].y.terms(), offsets[row].y.terms());
        determinant.addProduct(lifted.terms(), exactCross(offsets[(row + 1) % 3], offsets[(row + 2) % 3]).terms());
    }
    return determinant.sign();
}

} // namespace

int exactOrientation(Vec2 a, Vec2 b, Vec2 c) {
    return exactCross({a, b}, {a, c}).sign();
}

int inCircle(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
    const Vec2 u = a - d;
    const Vec2 v = b - d;
    const Vec2 w = c - d;
    const auto reach = [](Vec2 one, Vec2 other) { return std::abs(one.x * other.y) + std::abs(one.y * other.x); };
    const double determinant =
        squaredLength(u) * cross(v, w) + squaredLength(v) * cross(w, u) + squaredLength(w) * cross(u, v);
    const double error =
        1.2e-15 * (squaredLength(u) * reach(v, w) + squaredLength(v) * reach(w, u) + squaredLength(w) * reach(u, v));
    if (std::abs(determinant) > error)
        return determinant > 0 ? 1 : -1;
    return exactInCircle(a, b, c, d);
}

} // namespace waywright::detail
