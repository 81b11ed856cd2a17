#pragma once

#include <waywright/base/result.h>

#include <stdexcept>

namespace waywright {

/// Throws the error's message, which fails the test or ends the benchmark.
template <class T>
void requireSuccess(const Result<T>& result) {
    if (!result)
        throw std::runtime_error(result.error().message());
}

template <class T>
T valueOf(Result<T> result) {
    requireSuccess(result);
    return *std::move(result);
}

template <class T>
std::string refusalOf(const Result<T>& result) {
    return result ? "accepted" : result.error().message();
}

} // namespace waywright
