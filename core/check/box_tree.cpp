#include "box_tree.h"

namespace waywright::detail {

BoxTree::BoxTree(const std::vector<Box>& boxes) {
    nodes_.reserve(boxes.size());
    for (const Box& box : boxes)
        nodes_.push_back({box, nodes_.size()});
    build(0, nodes_.size());
}

void BoxTree::build(std::size_t first, std::size_t last) {
    if (first == last)
        return;
    const std::span range = std::span(nodes_).subspan(first, last - first);
    Box all;
    Box centres;
    for (const Node& node : range) {
        all.add(node.own);
        centres.add(node.own.centre());
    }
    const auto axis = centres.size().x > centres.size().y ? &Vec2::x : &Vec2::y;
    std::ranges::nth_element(range, range.begin() + std::ssize(range) / 2, {},
                             [axis](const Node& node) { return node.own.centre().*axis; });
    const std::size_t middle = first + range.size() / 2;
    nodes_[middle].all = all;
    build(first, middle);
    build(middle + 1, last);
}

bool BoxTree::search(std::size_t first, std::size_t last, const Box& box,
                     const std::function<bool(std::size_t)>& accept) const {
    const std::size_t middle = first + (last - first) / 2;
    if (first == last || !nodes_[middle].all.overlaps(box))
        return false;
    return (nodes_[middle].own.overlaps(box) && accept(nodes_[middle].index)) || search(first, middle, box, accept) ||
           search(middle + 1, last, box, accept);
}

} // namespace waywright::detail
