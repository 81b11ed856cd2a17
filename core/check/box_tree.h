#pragma once

#include <waywright/geometry/box.h>

#include <functional>
#include <vector>

namespace waywright::detail {

/// Finds which of a fixed list of boxes overlap another.
class BoxTree {
public:
    explicit BoxTree(const std::vector<Box>& boxes);

    /// Offers the position of each box that overlaps this one until `accept` returns true, and returns whether it did.
    bool any(const Box& box, const std::function<bool(std::size_t)>& accept) const {
        return search(0, nodes_.size(), box, accept);
    }

private:
    /// The middle node of a range is the root of that range.
    struct Node {
        Box own;
        std::size_t index = 0;
        Box all;
    };

    void build(std::size_t first, std::size_t last);
    bool search(std::size_t first, std::size_t last, const Box& box,
                const std::function<bool(std::size_t)>& accept) const;

    std::vector<Node> nodes_;
};

} // namespace waywright::detail
