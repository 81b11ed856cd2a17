#include <waywright/base/lazy.h>

namespace waywright::detail {

void callLocked(std::mutex& mutex, FunctionRef<void()> function) {
    const std::lock_guard lock(mutex);
    function();
}

} // namespace waywright::detail
