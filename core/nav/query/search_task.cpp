#include "query/search_task.h"

#include <new>

namespace waywright::detail {
namespace {

thread_local SearchStack* stackInUse = nullptr;

} // namespace

SearchStack::Use::Use(SearchStack& stack) : earlier_(std::exchange(stackInUse, &stack)) {}

SearchStack::Use::~Use() {
    stackInUse = earlier_;
}

// Inside a coroutine, a compiler could keep the address of `stackInUse` over a pause that changes threads.
#ifdef __GNUC__
[[gnu::noinline]]
#endif
void* SearchStack::allocate(std::size_t size) {
    SearchStack& stack = *stackInUse;
    const std::size_t count = 1 + (size + sizeof(Header) - 1) / sizeof(Header);
    if (stack.used_ + count > stack.memory_.size()) [[unlikely]] {
        auto* const spilt = new Header[count]{};
        return spilt + 1;
    }
    Header* const header = &stack.memory_[std::exchange(stack.used_, stack.used_ + count)];
    header->stack = &stack;
    return header + 1;
}

void SearchStack::deallocate(void* frame) {
    Header* const header = static_cast<Header*>(frame) - 1;
    if (SearchStack* const stack = header->stack) [[likely]]
        stack->used_ = static_cast<std::size_t>(header - stack->memory_.data());
    else
        delete[] header;
}

void SearchStack::resume() {
    const Use use(*this);
    // Each caller is resumed from here. Chaining them would need tail calls, which WebAssembly may lack.
    for (PausedCall* call = std::exchange(paused_, nullptr); call && !paused_; call = call->caller)
        call->handle.resume();
}

} // namespace waywright::detail
