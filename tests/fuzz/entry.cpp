#include "fuzz/feed.h"

#include <cstdint>

/// What libFuzzer calls. The build makes a program of this for each extension.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    waywright::fuzz::feed(WAYWRIGHT_EXTENSION, {reinterpret_cast<const char*>(bytes), size});
    return 0;
}
