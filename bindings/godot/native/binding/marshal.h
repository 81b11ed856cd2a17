#pragma once

// Converts between C++ values and Godot's. Marshal<T> has the `type` that scripts see, and read() and write(), which
// take the address of a live value of that type.

#include "binding/value.h"

#include <cstdint>
#include <cstring>
#include <string>
#include <type_traits>
#include <vector>

namespace waywright::godot {

template <class T>
struct Marshal;

template <class T>
Value valueOf(const T& from) {
    Value value(Marshal<T>::type);
    Marshal<T>::write(value.data(), from);
    return value;
}

struct Vector3 {
    float x = 0;
    float y = 0;
    float z = 0;
};

struct Transform3D {
    std::array<Vector3, 3> rows{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    Vector3 origin;
};

struct Rect2i {
    std::int32_t x = 0;
    std::int32_t y = 0;
    std::int32_t width = 0;
    std::int32_t height = 0;
};

struct Color {
    float red = 0;
    float green = 0;
    float blue = 0;
    float alpha = 1;
};

/// For the types that have the same bytes on both sides.
template <class T, Type GodotType>
struct MarshalBytes {
    static constexpr Type type = GodotType;
    static T read(const void* from) { return *static_cast<const T*>(from); }
    static void write(void* to, const T& value) { *static_cast<T*>(to) = value; }
};

template <>
struct Marshal<void> {
    static constexpr Type type = GDEXTENSION_VARIANT_TYPE_NIL;
};
template <>
struct Marshal<bool> : MarshalBytes<bool, GDEXTENSION_VARIANT_TYPE_BOOL> {};
template <>
struct Marshal<std::int64_t> : MarshalBytes<std::int64_t, GDEXTENSION_VARIANT_TYPE_INT> {};
template <>
struct Marshal<double> : MarshalBytes<double, GDEXTENSION_VARIANT_TYPE_FLOAT> {};
template <>
struct Marshal<Vector3> : MarshalBytes<Vector3, GDEXTENSION_VARIANT_TYPE_VECTOR3> {};
template <>
struct Marshal<Rect2i> : MarshalBytes<Rect2i, GDEXTENSION_VARIANT_TYPE_RECT2I> {};
template <>
struct Marshal<Transform3D> : MarshalBytes<Transform3D, GDEXTENSION_VARIANT_TYPE_TRANSFORM3D> {};

template <>
struct Marshal<std::string> {
    static constexpr Type type = GDEXTENSION_VARIANT_TYPE_STRING;
    static std::string read(const void* from) {
        std::string text(static_cast<std::size_t>(engine().stringToUtf8(from, nullptr, 0)), '\0');
        engine().stringToUtf8(from, text.data(), std::ssize(text));
        return text;
    }
    static void write(void* to, const std::string& text) {
        engine().destructor(type)(to);
        engine().newString(to, text.data(), std::ssize(text));
    }
};

/// A Dictionary with strings for keys, to be filled and returned.
class Dictionary {
public:
    template <class T>
    void set(const std::string& key, const T& value) {
        alignas(std::max_align_t) std::array<std::byte, 40> keyVariant{}; // Zeroes are a null Variant.
        valueOf(key).copyTo(keyVariant.data());
        valueOf(value).copyTo(engine().dictionaryEntry(value_.data(), keyVariant.data()));
        engine().destroyVariant(keyVariant.data());
    }
    const void* data() const { return value_.data(); }

private:
    Value value_{GDEXTENSION_VARIANT_TYPE_DICTIONARY};
};

template <>
struct Marshal<Dictionary> {
    static constexpr Type type = GDEXTENSION_VARIANT_TYPE_DICTIONARY;
    static void write(void* to, const Dictionary& dictionary) { assign(type, to, dictionary.data()); }
};

template <class T, Type GodotType>
struct MarshalArray {
    static constexpr Type type = GodotType;

    static std::vector<T> read(const void* from) {
        const Engine::ArrayAccess& access = engine().arrays[type];
        std::int64_t size = 0;
        access.size(const_cast<void*>(from), nullptr, &size, 0);
        std::vector<T> items(static_cast<std::size_t>(size));
        if constexpr (std::is_trivially_copyable_v<T>) {
            if (size > 0)
                std::memcpy(items.data(), access.constItem(from, 0), items.size() * sizeof(T));
        } else {
            for (std::int64_t index = 0; index < size; ++index)
                items[index] = Marshal<T>::read(access.constItem(from, index));
        }
        return items;
    }

    static void write(void* to, const std::vector<T>& items) {
        const Engine::ArrayAccess& access = engine().arrays[type];
        const std::int64_t size = std::ssize(items);
        const void* const argument = &size;
        std::int64_t error = 0;
        access.resize(to, &argument, &error, 1);
        if (error != 0 || size == 0)
            return;
        if constexpr (std::is_trivially_copyable_v<T>) {
            std::memcpy(access.item(to, 0), items.data(), items.size() * sizeof(T));
        } else {
            for (std::int64_t index = 0; index < size; ++index) {
                if constexpr (type == GDEXTENSION_VARIANT_TYPE_ARRAY)
                    valueOf(items[index]).copyTo(access.item(to, index));
                else
                    Marshal<T>::write(access.item(to, index), items[index]);
            }
        }
    }
};

using Bytes = std::vector<std::uint8_t>;
using Points = std::vector<Vector3>;
using Strings = std::vector<std::string>;

template <>
struct Marshal<Bytes> : MarshalArray<std::uint8_t, GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY> {};
template <>
struct Marshal<std::vector<std::int32_t>> : MarshalArray<std::int32_t, GDEXTENSION_VARIANT_TYPE_PACKED_INT32_ARRAY> {};
template <>
struct Marshal<std::vector<std::int64_t>> : MarshalArray<std::int64_t, GDEXTENSION_VARIANT_TYPE_PACKED_INT64_ARRAY> {};
template <>
struct Marshal<std::vector<Color>> : MarshalArray<Color, GDEXTENSION_VARIANT_TYPE_PACKED_COLOR_ARRAY> {};
template <>
struct Marshal<Points> : MarshalArray<Vector3, GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR3_ARRAY> {};
template <>
struct Marshal<Strings> : MarshalArray<std::string, GDEXTENSION_VARIANT_TYPE_PACKED_STRING_ARRAY> {};
template <>
struct Marshal<std::vector<Dictionary>> : MarshalArray<Dictionary, GDEXTENSION_VARIANT_TYPE_ARRAY> {};

} // namespace waywright::godot
