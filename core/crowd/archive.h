#pragma once

#include "field_list.h"
#include "pooled.h"

#include <waywright/base/bytes.h>
#include <waywright/base/function_ref.h>
#include <waywright/base/random.h>
#include <waywright/geometry/transform.h>

#include <array>
#include <optional>
#include <utility>

namespace waywright::detail {

/// Writes a crowd's state as bytes, or reads it back: one function lists the fields for both. Writing changes nothing.
///
/// `archive(one, two)` transfers numbers, strings, standard containers and plain structs, field by field. Another type
/// needs a function `transfer(Archive&, T&)` in its own namespace, and an enum needs `lastOf(Enum)`. A plain pointer is
/// left for the reader to set. Reading refuses a NaN, a point that is not finite and an unknown enumerator. All else,
/// indices above all, is the caller's to require(). After a failure, every read gives 0.
class Archive {
public:
    explicit Archive(ByteWriter& out) : out_(&out) {}
    explicit Archive(ByteReader& in) : in_(&in) {}

    bool isReading() const { return in_ != nullptr; }
    bool ok() const { return !in_ || in_->ok(); }
    /// Fails a read unless the condition holds. Returns ok().
    bool require(bool condition, const char* cause) { return !in_ || in_->require(condition, cause); }

    template <class... Values>
    void operator()(Values&... values) {
        (one(values), ...);
    }

    /// Transfers a list's length. It returns the length to read, which is never more than the bytes left.
    std::size_t length(std::size_t written);

    /// Transfers a list whose items need their own function.
    template <class List, class Each>
    void list(List& items, Each each) {
        const std::size_t count = length(items.size());
        if (in_)
            items.clear();
        // It grows item by item, so that a false length cannot take much memory.
        for (std::size_t index = 0; index < count && ok(); ++index)
            each(in_ ? items.emplace_back() : items[index]);
    }

    /// Transfers a pointer that may be null or shared. `contents` is called only when its object is first met, and
    /// must set the pointer if the archive is reading. An object must always come with the same type of pointer.
    template <class T, class Contents>
    void shared(std::shared_ptr<T>& pointer, Contents contents) {
        static constexpr char typeKey = 0;
        std::shared_ptr<const void> object = pointer;
        sharedObject(object, &typeKey, [&] {
            contents();
            object = pointer;
        });
        if (in_)
            pointer = std::static_pointer_cast<T>(std::const_pointer_cast<void>(object));
    }

private:
    template <class T>
    void one(T& value) {
        if constexpr (requires { transfer(*this, value); })
            transfer(*this, value);
        else if constexpr (std::is_enum_v<T>)
            assign(value, static_cast<T>(
                              natural(static_cast<std::uint64_t>(value), static_cast<std::uint64_t>(lastOf(value)))));
        else if constexpr (std::is_unsigned_v<T>)
            assign(value, static_cast<T>(natural(value, std::numeric_limits<T>::max())));
        else if constexpr (std::is_integral_v<T>)
            assign(value, static_cast<T>(integer(value, std::numeric_limits<T>::min(), std::numeric_limits<T>::max())));
        else if constexpr (!std::is_pointer_v<T>)
            visitFields(value, *this);
    }

    void one(double& value);
    void one(float& value);
    void one(Vec2& point);
    void one(Transform& transform);
    void one(Random& random);

    template <class Allocator>
    void one(std::basic_string<char, std::char_traits<char>, Allocator>& text) {
        const std::size_t size = length(text.size());
        if (in_)
            text = in_->raw(size);
        else
            out_->raw(text);
    }
    template <class T, class Allocator>
    void one(std::vector<T, Allocator>& items) {
        list(items, [&](T& item) { one(item); });
    }
    template <class T, std::size_t Count>
    void one(std::array<T, Count>& items) {
        for (T& item : items)
            one(item);
    }
    template <class First, class Second>
    void one(std::pair<First, Second>& pair) {
        (*this)(pair.first, pair.second);
    }
    template <class T>
    void one(std::optional<T>& value) {
        if (natural(value.has_value(), 1) != 0)
            one(in_ ? value.emplace() : *value);
        else if (in_)
            value.reset();
    }
    template <class Key, class Value, class Less, class Allocator>
    void one(std::map<Key, Value, Less, Allocator>& map) {
        std::vector<std::pair<Key, Value>> entries(map.begin(), map.end());
        one(entries);
        if (in_)
            map = {entries.begin(), entries.end()};
    }
    template <class T>
    void one(std::shared_ptr<T>& pointer) {
        if constexpr (requires { transfer(*this, pointer); })
            transfer(*this, pointer);
        else
            shared(pointer, [&] {
                if (in_)
                    pointer = makePooled<std::remove_const_t<T>>();
                one(const_cast<std::remove_const_t<T>&>(*pointer));
            });
    }

    template <class T>
    void assign(T& value, T read) const {
        if (in_)
            value = read;
    }

    std::uint64_t natural(std::uint64_t written, std::uint64_t most);
    std::int64_t integer(std::int64_t written, std::int64_t least, std::int64_t most);
    void sharedObject(std::shared_ptr<const void>& object, const void* type, FunctionRef<void()> contents);

    ByteWriter* out_ = nullptr;
    ByteReader* in_ = nullptr;
    std::map<const void*, std::size_t> numbers_; ///< Of the shared objects that have been written, from 1.
    /// The shared objects that have been read, each with its type.
    std::vector<std::pair<std::shared_ptr<const void>, const void*>> objects_;
};

} // namespace waywright::detail
