#pragma once

#include <waywright/base/bytes.h>
#include <waywright/navmesh/roadmap.h>

namespace waywright::detail {

void encodeRoadmap(const Roadmap& roadmap, ByteWriter& out);
/// Checks enough that no search can crash or hang. Throws DecodeError.
std::unique_ptr<Roadmap> decodeRoadmap(const WorldData& world, const AreaCosts& areaCosts, ByteReader& in);

} // namespace waywright::detail
