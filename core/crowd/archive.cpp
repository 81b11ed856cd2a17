#include "archive.h"

namespace waywright::detail {
namespace {

/// No run holds a coordinate or a count beyond these, and sums and squares of them do not overflow.
constexpr double maxSavedCoordinate = 1e18;
constexpr std::int64_t maxSavedCount = std::int64_t{1} << 54U;

} // namespace

std::size_t Archive::length(std::size_t written) {
    if (in_)
        return in_->length();
    out_->count(written);
    return written;
}

std::uint64_t Archive::natural(std::uint64_t written, std::uint64_t most) {
    // A varint cannot hold 64 bits, so this value announces a whole word.
    constexpr std::uint64_t escape = std::uint64_t{1} << 48U;
    if (out_) {
        out_->count(std::min(written, escape));
        if (written >= escape)
            out_->word(written);
        return written;
    }
    std::uint64_t value = in_->count();
    if (value == escape)
        value = in_->word<std::uint64_t>();
    return require(value <= most, "a number is out of range") ? value : 0;
}

std::int64_t Archive::integer(std::int64_t written, std::int64_t least, std::int64_t most) {
    if (out_) {
        out_->difference(written);
        return written;
    }
    const std::int64_t value = in_->difference();
    const bool fits = value >= std::max(least, -maxSavedCount) && value <= std::min(most, maxSavedCount);
    return require(fits, "a number is out of range") ? value : 0;
}

void Archive::one(double& value) {
    if (out_) {
        out_->real(value);
        return;
    }
    value = in_->real();
    if (!require(!std::isnan(value), "a value is not a number"))
        value = 0;
}

void Archive::one(float& value) {
    if (out_) {
        out_->single(value);
        return;
    }
    value = in_->single();
    if (!require(!std::isnan(value), "a value is not a number"))
        value = 0;
}

void Archive::one(Vec2& point) {
    (*this)(point.x, point.y);
    if (!require(std::max(std::abs(point.x), std::abs(point.y)) <= maxSavedCoordinate, "a point is too far away"))
        point = {};
}

void Archive::one(Transform& transform) {
    struct Parts {
        Vec2 origin;
        Vec2 xAxis;
        double elevation;
    };
    auto parts = std::bit_cast<Parts>(transform);
    one(parts);
    require(std::abs(squaredLength(parts.xAxis) - 1) < 1e-3, "a rotation is not one");
    assign(transform, std::bit_cast<Transform>(parts));
}

void Archive::one(Random& random) {
    auto state = std::bit_cast<std::uint64_t>(random);
    one(state);
    assign(random, Random(state));
}

void Archive::sharedObject(std::shared_ptr<const void>& object, const void* type, FunctionRef<void()> contents) {
    if (out_) {
        const auto [entry, isNew] =
            object ? numbers_.emplace(object.get(), numbers_.size() + 1) : std::pair(numbers_.end(), false);
        out_->count(object ? entry->second : 0);
        if (isNew)
            contents();
        return;
    }
    const auto number = static_cast<std::size_t>(natural(0, objects_.size() + 1));
    object = nullptr;
    if (number > objects_.size()) {
        objects_.emplace_back();
        contents();
        objects_[number - 1] = {object, type};
    } else if (number > 0 && require(objects_[number - 1].second == type, "a reference is to the wrong thing")) {
        object = objects_[number - 1].first;
    }
}

} // namespace waywright::detail
