#include "counting_new.h"

#include <cstdlib>
#include <new>

namespace {
thread_local std::size_t count = 0;
thread_local std::size_t freed = 0;
} // namespace

std::size_t waywright::allocationsSoFar() {
    return count;
}

std::ptrdiff_t waywright::blocksHeld() {
    return static_cast<std::ptrdiff_t>(count - freed);
}

void* operator new(std::size_t size) {
    ++count;
    if (void* memory = std::malloc(size))
        return memory;
    throw std::bad_alloc();
}

void* operator new(std::size_t size, const std::nothrow_t&) noexcept {
    ++count;
    return std::malloc(size);
}

void operator delete(void* memory) noexcept {
    freed += memory ? 1 : 0;
    std::free(memory);
}

void operator delete(void* memory, std::size_t) noexcept {
    freed += memory ? 1 : 0;
    std::free(memory);
}
