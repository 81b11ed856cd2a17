#include <waywright/base/id_index.h>

#include <bit>

namespace waywright::detail {
namespace {

constexpr std::size_t maxIdsPerBucket = 2;

struct HashedId {
    HashedId(std::string_view id, std::size_t buckets) {
        std::uint64_t hash = 0xcbf29ce484222325U; // FNV-1a, whose low bits need the high ones folded in.
        for (const char letter : id)
            hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001b3U;
        hash ^= hash >> 32U;
        tag = static_cast<std::uint8_t>(hash);
        bucket = static_cast<std::uint32_t>(hash >> 8U & (buckets - 1));
    }

    std::uint8_t tag;
    std::uint32_t bucket;
};

} // namespace

IdIndex::IdIndex(const IdIndex& earlier, const Renumbering& change, SharedList<std::string> ids)
    : ids_(std::move(ids)) {
    if (ids_.size() > maxIdsPerBucket * earlier.buckets_.rows()) {
        rehash();
        return;
    }
    tags_ = change.carry(earlier.tags_);
    std::vector<IndexLists::Entry> added;
    for (const std::uint32_t index : change.added())
        added.push_back(hashItem(index, earlier.buckets_.rows()));
    buckets_ = earlier.buckets_.updated(change, std::move(added));
}

std::optional<std::uint32_t> IdIndex::find(std::string_view id) const {
    const HashedId hashed(id, buckets_.rows());
    for (const std::uint32_t index : buckets_[hashed.bucket])
        if (tags_[index] == hashed.tag && ids_[index] == id)
            return index;
    return std::nullopt;
}

void IdIndex::rehash() {
    const std::size_t buckets = std::bit_ceil(ids_.size() / maxIdsPerBucket + 1);
    tags_.resize(ids_.size());
    std::vector<IndexLists::Entry> entries;
    for (std::uint32_t index = 0; index < tags_.size(); ++index)
        entries.push_back(hashItem(index, buckets));
    buckets_ = IndexLists(buckets, std::move(entries));
}

IndexLists::Entry IdIndex::hashItem(std::uint32_t index, std::size_t buckets) {
    const HashedId hashed(ids_[index], buckets);
    tags_[index] = hashed.tag;
    return {hashed.bucket, index};
}

} // namespace waywright::detail
