#include "navmesh.h"

namespace waywright::godot {

void Navmesh::bind() {
    ClassBinding binding = ClassBinding::of<Navmesh>("Resource");
    binding.method<&Navmesh::bytes>("get_bytes");
    binding.method<&Navmesh::setBytes>("set_bytes", "bytes");
    binding.storedProperty("bytes", Marshal<Bytes>::type);
}

void Navmesh::setBytes(Bytes bytes) {
    constexpr GDExtensionInt emitChangedHash = 3218959716;
    bytes_ = std::move(bytes);
    callEngineMethod(object_, "Resource", "emit_changed", emitChangedHash);
}

} // namespace waywright::godot
