#include "fuzz/feed.h"

#include <waywright/base/random.h>
#include <waywright/formats/files.h>

#include <gtest/gtest.h>

namespace waywright::fuzz {
namespace {

class Damage : public testing::TestWithParam<std::string_view> {};

TEST_P(Damage, EverySampleAndItsDamagedCopiesAreUsableOrRefused) {
    Random random(1);
    int accepted = 0;
    int refused = 0;
    for (const std::filesystem::path& file : samplesOf(GetParam())) {
        SCOPED_TRACE(file);
        const std::string whole = *readBinaryFile(file);
        accepted += feed(GetParam(), whole) ? 1 : 0;
        const auto anywhere = [&] { return random.below(static_cast<int>(whole.size())); };
        for (int trial = 0; trial < 20; ++trial) {
            std::string damaged = whole;
            damaged[anywhere()] = trial % 2 == 0 ? whole[anywhere()] : static_cast<char>(random.below(256));
            if (trial % 5 == 0)
                damaged.resize(anywhere());
            refused += feed(GetParam(), damaged) ? 0 : 1;
        }
    }
    EXPECT_GT(accepted, 0);
    EXPECT_GT(refused, 0);
}

INSTANTIATE_TEST_SUITE_P(Readers, Damage, testing::ValuesIn(extensions),
                         [](const auto& each) { return std::string(each.param.substr(1)); });

} // namespace
} // namespace waywright::fuzz
