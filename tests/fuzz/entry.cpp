#include "fuzz/feed.h"

#include <cstdint>

/// libFuzzer's entry point. The build makes one program from it for each extension.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    waywright::fuzz::feed(WAYWRIGHT_EXTENSION, {reinterpret_cast<const char*>(bytes), size});
    return 0;
}
