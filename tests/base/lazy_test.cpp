#include <waywright/base/lazy.h>

#include <gtest/gtest.h>

namespace waywright::detail {
namespace {

TEST(Lazy, CanBeBuiltAfterABuildRanOutOfMemory) {
    const Lazy<int> lazy;
    EXPECT_THROW(lazy.get([]() -> std::unique_ptr<int> { throw std::bad_alloc(); }), std::bad_alloc);
    EXPECT_EQ(lazy.get([] { return std::make_unique<int>(7); }), 7);
}

} // namespace
} // namespace waywright::detail
