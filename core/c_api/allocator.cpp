// The shared library has its own operator new, which it does not export, and its own copy of the C++ library. So all of
// its memory comes through here, and none of the game's does.

#include "bridge.h"

using namespace waywright::c_api;

#ifdef WAYWRIGHT_PRIVATE_NEW

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <new>

namespace {

constexpr ww_allocator mallocAllocator{nullptr, [](void*, std::size_t size) { return std::malloc(size); },
                                       [](void*, void* memory) { std::free(memory); }};
constinit ww_allocator currentAllocator = mallocAllocator;
constinit std::atomic<std::size_t> blocksHeld = 0;

void* takeBlock(std::size_t size) {
    void* const memory = currentAllocator.allocate(currentAllocator.user, size > 0 ? size : 1);
    if (memory)
        blocksHeld.fetch_add(1, std::memory_order_relaxed);
    return memory;
}

void* takeBlockOrAbort(std::size_t size) {
    void* const memory = takeBlock(size);
    if (!memory) {
        std::fputs("Waywright: out of memory\n", stderr);
        std::abort();
    }
    return memory;
}

void giveBlockBack(void* memory) {
    if (!memory)
        return;
    currentAllocator.release(currentAllocator.user, memory);
    blocksHeld.fetch_sub(1, std::memory_order_release);
}

/// The block's own address is stored just before the aligned part.
void* takeAlignedBlock(std::size_t size, std::align_val_t alignment) {
    std::size_t room = size + static_cast<std::size_t>(alignment);
    void* const block = takeBlockOrAbort(sizeof block + room);
    void* memory = static_cast<void**>(block) + 1;
    std::align(static_cast<std::size_t>(alignment), size, memory, room);
    static_cast<void**>(memory)[-1] = block;
    return memory;
}

void giveAlignedBlockBack(void* memory) {
    giveBlockBack(memory ? static_cast<void**>(memory)[-1] : nullptr);
}

} // namespace

// Every form is defined, since a sanitizer would supply any that was left out.
// clang-format off
void* operator new(std::size_t size) { return takeBlockOrAbort(size); }
void* operator new[](std::size_t size) { return takeBlockOrAbort(size); }
void* operator new(std::size_t size, const std::nothrow_t&) noexcept { return takeBlock(size); }
void* operator new[](std::size_t size, const std::nothrow_t&) noexcept { return takeBlock(size); }
void* operator new(std::size_t size, std::align_val_t alignment) { return takeAlignedBlock(size, alignment); }
void* operator new[](std::size_t size, std::align_val_t alignment) { return takeAlignedBlock(size, alignment); }
void* operator new(std::size_t size, std::align_val_t alignment, const std::nothrow_t&) noexcept { return takeAlignedBlock(size, alignment); }
void* operator new[](std::size_t size, std::align_val_t alignment, const std::nothrow_t&) noexcept { return takeAlignedBlock(size, alignment); }
void operator delete(void* memory) noexcept { giveBlockBack(memory); }
void operator delete[](void* memory) noexcept { giveBlockBack(memory); }
void operator delete(void* memory, std::size_t) noexcept { giveBlockBack(memory); }
void operator delete[](void* memory, std::size_t) noexcept { giveBlockBack(memory); }
void operator delete(void* memory, std::align_val_t) noexcept { giveAlignedBlockBack(memory); }
void operator delete[](void* memory, std::align_val_t) noexcept { giveAlignedBlockBack(memory); }
void operator delete(void* memory, std::size_t, std::align_val_t) noexcept { giveAlignedBlockBack(memory); }
void operator delete[](void* memory, std::size_t, std::align_val_t) noexcept { giveAlignedBlockBack(memory); }
// clang-format on

int32_t ww_set_allocator(const ww_allocator* allocator) {
    WW_CHECK(!allocator || (allocator->allocate && allocator->release), "the allocator needs both of its functions");
    WW_CHECK(blocksHeld.load(std::memory_order_acquire) == 0,
             "the allocator can be set only while none of the library's objects exists");
    currentAllocator = allocator ? *allocator : mallocAllocator;
    return 1;
}

#else

int32_t ww_set_allocator(const ww_allocator*) {
    return fail("this build shares the program's C++ library, so replace the global operator new instead");
}

#endif
