#include "wwnav/roadmap_codec.h"

#include <waywright/base/bytes.h>
#include <waywright/navmesh/landmarks.h>

namespace waywright::detail {

int Landmarks::predict(std::size_t node, std::size_t landmark) const {
    const auto columns = static_cast<std::size_t>(columns_);
    if (node <= columns)
        return node == 0 ? 0 : nodes_[node - 1][landmark];
    return nodes_[node - 1][landmark] + nodes_[node - columns][landmark] - nodes_[node - columns - 1][landmark];
}

void Landmarks::encode(ByteWriter& out) const {
    out.byte(roadmap_ ? 1 : 0);
    if (roadmap_)
        encodeRoadmap(*roadmap_, out);
    out.count(nodes_.size());
    if (empty())
        return;
    out.count(columns_);
    out.real(perUnit_);
    out.real(quantum_);
    for (std::size_t node = 0; node < nodes_.size(); ++node)
        for (std::size_t landmark = 0; landmark < count; ++landmark)
            out.difference(nodes_[node][landmark] - predict(node, landmark));
}

Landmarks Landmarks::decode(const WorldData& world, const AreaCosts& areaCosts, ByteReader& in) {
    Landmarks landmarks;
    if (in.byte() != 0)
        landmarks.roadmap_ = decodeRoadmap(world, areaCosts, in);
    const std::uint32_t size = in.length(count);
    if (size == 0)
        return landmarks;
    const std::uint64_t columns = in.count();
    if (!in.require(columns >= 2 && size % columns == 0 && size / columns >= 2, "the landmarks are not a grid"))
        return landmarks;
    landmarks.columns_ = static_cast<int>(columns);
    landmarks.rows_ = static_cast<int>(size / columns);
    for (double* scale : {&landmarks.perUnit_, &landmarks.quantum_}) {
        *scale = in.real();
        in.require(*scale > 1e-30 && *scale < 1e30, "a scale of the landmarks is out of range");
    }
    landmarks.nodes_.resize(size);
    for (std::size_t node = 0; node < size; ++node)
        for (std::size_t landmark = 0; landmark < count; ++landmark)
            landmarks.nodes_[node][landmark] =
                static_cast<std::uint16_t>(static_cast<std::uint64_t>(in.difference()) +
                                           static_cast<std::uint64_t>(landmarks.predict(node, landmark)));
    return landmarks;
}

} // namespace waywright::detail
