#pragma once

#include "binding/class_binding.h"

namespace waywright::godot {

/// A resource that holds the bytes of a .wwnav file. It is native, because the editor's Quick Load does not list
/// imported resources whose class is a script.
class Navmesh {
public:
    static constexpr const char* className = "WaywrightNavmesh";
    static void bind();

    explicit Navmesh(GDExtensionObjectPtr object) : object_(object) {}

    const Bytes& bytes() const { return bytes_; }
    void setBytes(Bytes bytes);

private:
    GDExtensionObjectPtr object_;
    Bytes bytes_;
};

} // namespace waywright::godot
