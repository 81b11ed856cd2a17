#pragma once

#include <cassert>
#include <optional>
#include <string>
#include <utility>
#include <variant>

namespace waywright {

/// An expected failure, such as a bad file or an unknown id, with a message for the user.
struct Error {
    std::string file;  ///< Empty when no file is involved.
    std::string place; ///< Such as `line 3, column 7` or `portal "gate"`. May be empty.
    std::string cause;

    /// The parts that are set, joined as "file: place: cause".
    std::string message() const;
};

/// Holds a value, or the Error that prevented it, like std::expected. Test it before reading either.
template <class T = void>
class [[nodiscard]] Result {
public:
    Result(T value) : state_(std::move(value)) {}
    Result(Error error) : state_(std::move(error)) {}

    explicit operator bool() const { return state_.index() == 0; }
    const Error& error() const {
        assert(!*this);
        return std::get<1>(state_);
    }
    T& operator*() & {
        assert(*this);
        return std::get<0>(state_);
    }
    const T& operator*() const& {
        assert(*this);
        return std::get<0>(state_);
    }
    T operator*() && { return std::move(**this); }
    T* operator->() { return &**this; }
    const T* operator->() const { return &**this; }

private:
    std::variant<T, Error> state_;
};

template <>
class [[nodiscard]] Result<void> {
public:
    Result() = default;
    Result(Error error) : error_(std::move(error)) {}
    /// Keeps only whether it succeeded.
    template <class T>
    Result(const Result<T>& other) {
        if (!other)
            error_ = other.error();
    }

    explicit operator bool() const { return !error_; }
    const Error& error() const {
        assert(!*this);
        return error_.value();
    }

private:
    std::optional<Error> error_;
};

} // namespace waywright
