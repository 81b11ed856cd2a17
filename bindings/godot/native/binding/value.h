#pragma once

#include "binding/engine.h"

#include <array>
#include <cstddef>

namespace waywright::godot {

using Type = GDExtensionVariantType;

/// Owns a value of one of Godot's built-in types, laid out as the engine has it.
class Value {
public:
    /// The type's default value.
    explicit Value(Type type = GDEXTENSION_VARIANT_TYPE_NIL);
    /// The Variant must be convertible to the type.
    Value(Type type, GDExtensionConstVariantPtr variant);
    /// A StringName.
    static Value name(const char* text);

    Value(Value&& other) noexcept;
    Value& operator=(Value&& other) noexcept;
    ~Value();

    void* data() { return bytes_.data(); }
    const void* data() const { return bytes_.data(); }
    /// Replaces what the Variant holds.
    void copyTo(GDExtensionVariantPtr variant) const;

private:
    Type type_;
    alignas(std::max_align_t) std::array<std::byte, 64> bytes_{}; // The largest type is Projection.
};

/// Replaces one value with a copy of another. Both are of the given type.
void assign(Type type, void* target, const void* source);

} // namespace waywright::godot
