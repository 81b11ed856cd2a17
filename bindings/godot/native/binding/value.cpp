#include "binding/value.h"

#include <utility>

namespace waywright::godot {
namespace {

constexpr int defaultConstructor = 0;
constexpr int copyConstructor = 1;

/// An object is held as a bare pointer, which the caller keeps alive.
bool isConstructed(Type type) {
    return type != GDEXTENSION_VARIANT_TYPE_NIL && type != GDEXTENSION_VARIANT_TYPE_OBJECT;
}

void destroy(Type type, void* value) {
    if (const auto destructor = isConstructed(type) ? engine().destructor(type) : nullptr)
        destructor(value);
}

} // namespace

Value::Value(Type type) : type_(type) {
    if (isConstructed(type))
        engine().constructor(type, defaultConstructor)(data(), nullptr);
}

Value::Value(Type type, GDExtensionConstVariantPtr variant) : type_(type) {
    engine().fromVariant(type)(data(), const_cast<void*>(variant));
}

Value Value::name(const char* text) {
    Value value;
    engine().newStringName(value.data(), text);
    value.type_ = GDEXTENSION_VARIANT_TYPE_STRING_NAME;
    return value;
}

// None of Godot's values points into itself, so its bytes can be moved.
Value::Value(Value&& other) noexcept
    : type_(std::exchange(other.type_, GDEXTENSION_VARIANT_TYPE_NIL)), bytes_(other.bytes_) {}

Value& Value::operator=(Value&& other) noexcept {
    std::swap(type_, other.type_);
    std::swap(bytes_, other.bytes_);
    return *this;
}

Value::~Value() {
    destroy(type_, data());
}

void Value::copyTo(GDExtensionVariantPtr variant) const {
    if (type_ == GDEXTENSION_VARIANT_TYPE_NIL)
        return;
    engine().destroyVariant(variant);
    engine().toVariant(type_)(variant, const_cast<void*>(data()));
}

void assign(Type type, void* target, const void* source) {
    destroy(type, target);
    engine().constructor(type, copyConstructor)(target, &source);
}

} // namespace waywright::godot
