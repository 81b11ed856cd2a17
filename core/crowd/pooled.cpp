#include "pooled.h"

#include <array>
#include <bit>
#include <mutex>
#include <utility>

#if defined(__SANITIZE_ADDRESS__)
#define WAYWRIGHT_POOLS_NOTHING
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define WAYWRIGHT_POOLS_NOTHING
#endif
#endif

namespace waywright::detail {
namespace {

/// Larger blocks go straight to the allocator. So do all under AddressSanitizer, which could not watch them otherwise.
#ifdef WAYWRIGHT_POOLS_NOTHING
constexpr std::size_t maxPooledBytes = 0;
#else
constexpr std::size_t maxPooledBytes = std::size_t{1} << 16U;
#endif
constexpr std::size_t slabBytes = std::size_t{1} << 18U;

/// There are four sizes to each power of two, so under a fifth of a block is wasted.
struct SizeClass {
    explicit SizeClass(std::size_t wanted) {
        const std::size_t last = wanted > 0 ? wanted - 1 : 0;
        const auto shift = static_cast<std::size_t>(std::bit_width(last | 64U)) - 3;
        index = (shift - 4) * 4 + (last >> shift);
        bytes = ((last >> shift) + 1) << shift;
    }

    std::size_t index;
    std::size_t bytes;
};

/// Cuts blocks from slabs, and keeps a free list for each size.
class BlockPool {
public:
    void* take(SizeClass size) {
        const std::scoped_lock lock(mutex_);
        ++blocksInUse_;
        if (Link*& first = free_[size.index])
            return std::exchange(first, first->next);
        if (slabUsed_ + size.bytes > slabBytes) {
            slabs_ = new (::operator new(slabBytes)) Link{slabs_};
            slabUsed_ = alignof(std::max_align_t);
        }
        return reinterpret_cast<std::byte*>(slabs_) + std::exchange(slabUsed_, slabUsed_ + size.bytes);
    }

    void give(void* block, SizeClass size) {
        const std::scoped_lock lock(mutex_);
        free_[size.index] = new (block) Link{free_[size.index]};
        if (--blocksInUse_ > 0)
            return;
        while (slabs_)
            ::operator delete(std::exchange(slabs_, slabs_->next));
        free_ = {};
        slabUsed_ = slabBytes;
    }

private:
    struct Link {
        Link* next;
    };

    std::mutex mutex_;
    std::array<Link*, 48> free_{};
    Link* slabs_ = nullptr; ///< The first is the one being cut.
    std::size_t slabUsed_ = slabBytes;
    std::size_t blocksInUse_ = 0;
};

/// It is never destroyed, since a game's own static crowd may outlive it otherwise.
BlockPool& blockPool() {
    alignas(BlockPool) static std::array<std::byte, sizeof(BlockPool)> storage;
    static auto* const pool = new (storage.data()) BlockPool;
    return *pool;
}

} // namespace

void* allocatePooled(std::size_t bytes) {
    return bytes > maxPooledBytes ? ::operator new(bytes) : blockPool().take(SizeClass(bytes));
}

void freePooled(void* block, std::size_t bytes) {
    if (bytes > maxPooledBytes)
        ::operator delete(block);
    else
        blockPool().give(block, SizeClass(bytes));
}

} // namespace waywright::detail
